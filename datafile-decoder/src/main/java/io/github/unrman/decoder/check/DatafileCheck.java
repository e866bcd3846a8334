package io.github.unrman.decoder.check;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.source.WrappedBlocks;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.BlockStructure;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ExtentList;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a table needs a block that one datafile lacks, or holds malformed. A backup leaves out unused blocks, so
 * only the tables can tell. Faults in other files do not count.
 */
public final class DatafileCheck {
    private static final long SPLIT_BYTES = 64 << 20;

    private final BlockSource blocks;
    private final Datafile file;
    private final int threads;
    private final BlockSet sound = new BlockSet();
    private volatile boolean neededUnsound;
    private volatile boolean setLacksBlock;

    public DatafileCheck(BlockSource blocks, Datafile file, int threads) {
        this.blocks = blocks;
        this.file = file;
        this.threads = threads;
    }

    /** Takes each block of the file, from any thread. */
    public void block(long number, Block block) {
        if (CacheHeader.type(block) != BlockType.NEVER_USED && addsUp(block)) {
            synchronized (sound) {
                sound.add(file.number(), number);
            }
        }
    }

    /** To be asked once all blocks have been given. */
    public List<Refusal> faults() {
        Database database = DatabaseCheck.open(new Watched(), threads);
        List<Refusal> faults = new ArrayList<>();
        for (TableDefinition table : suspects(database, faults)) {
            neededUnsound = false;
            TableTrial trial = new TableTrial(database, table);
            neededUnsound |= trial.ranges().stream().anyMatch(this::isUnsound);
            if (neededUnsound
                    || table.partitions().stream().anyMatch(part -> !part.lobs().isEmpty())) {
                Refusal fault = read(trial, database.blocks());
                if (fault != null && (neededUnsound || mayLackLobs(table))) {
                    faults.add(fault);
                }
            }
        }
        return faults;
    }

    private @Nullable Refusal read(TableTrial trial, BlockSource source) {
        TrialPass trials = new TrialPass(List.of(trial));
        trial.attempt(() -> OrderedWork.map(source.splits(trial.ranges(), SPLIT_BYTES), threads, split -> {
            trials.read(visitor -> source.scan(split, visitor));
            return split;
        }));
        return trial.fault();
    }

    /** The tables with an extent over such a block, or with no dictionary all those in its tablespace. */
    private List<TableDefinition> suspects(Database database, List<Refusal> faults) {
        boolean lacksMore = !blocks.gaps().isEmpty();
        List<BlockRange> unsound =
                sound.gapsIn(new BlockRange(file.number(), 1, file.header().blocks()));
        try {
            for (Container container : database.containers()) {
                if (container.owns(file)) {
                    return container.define(container.tablesAt(unsound));
                }
            }
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            lacksMore = true;
            if (setLacksBlock
                    || (e.reason() == Reason.MISSING
                            && blocks.datafiles().stream()
                                    .anyMatch(other -> other.header().tablespaceNumber() == 0 && isOfSameSet(other)))) {
                // The set is cut, and no dictionary is left to tell whether this file is.
                faults.add(Refusal.of(Reason.MISSING, "its backup set lacks blocks: " + e.problem()));
            }
        }
        List<SegmentSummary> segments = segmentsOfTablespace(database);
        for (SegmentSummary other : segments) {
            if (lacksMore && other.kind() != SegmentSummary.Kind.TABLE && other.live() && hasGap(other.segment())) {
                faults.add(Refusal.of(
                        Reason.MISSING, "it lacks blocks of the segment with object id " + other.objectId()));
            }
        }
        return DatabaseCheck.tables(database, segments);
    }

    /** An encrypted file is restored with no key, so its segments cannot be asked. */
    private List<SegmentSummary> segmentsOfTablespace(Database database) {
        try {
            return database.segments(
                    each -> each.header().tablespaceNumber() == file.header().tablespaceNumber());
        } catch (Refusal e) {
            if (e.reason() != Reason.ENCRYPTED) {
                throw e;
            }
            return List.of();
        }
    }

    /** Only its rows tell which pages a table's LOBs need. Where those cannot all be read, any that was in use may be. */
    private boolean mayLackLobs(TableDefinition table) {
        return table.partitions().stream()
                .flatMap(partition -> partition.lobs().values().stream())
                .map(LobStorage::data)
                .anyMatch(segment ->
                        segment != null && segment.tablespace().files().contains(file) && hasGap(segment));
    }

    private boolean hasGap(SegmentRef segment) {
        try {
            ExtentList list = ExtentList.read(blocks, segment);
            for (int i = 0; i < list.extents().size(); i++) {
                int rdba = list.extents().get(i).rdba();
                BlockRange used = new BlockRange(
                        file.number(),
                        file.header().blockNumber(rdba),
                        list.below(list.header().highMark(), i));
                if (file.header().holds(rdba) && !sound.gapsIn(used).isEmpty()) {
                    return true;
                }
            }
            return false;
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return true;
        }
    }

    private boolean isOfSameSet(Datafile other) {
        return other.origin().equals(file.origin());
    }

    private boolean isUnsound(BlockRange range) {
        return range.file() == file.number() && !sound.gapsIn(range).isEmpty();
    }

    private static boolean addsUp(Block block) {
        try {
            BlockStructure.check(block);
            return true;
        } catch (MalformedBlock e) {
            return false;
        }
    }

    /** Notes whether a trial asks for a block that is not sound. */
    private final class Watched extends WrappedBlocks {
        Watched() {
            super(blocks);
        }

        @Override
        public @Nullable Block read(Datafile of, long number) {
            if (of.number() == file.number() && !sound.contains(of.number(), number)) {
                neededUnsound = true;
            }
            Block block = blocks.read(of, number);
            if (block == null && isOfSameSet(of)) {
                setLacksBlock = true;
            }
            return block;
        }

        @Override
        public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
            if (wanted.stream().anyMatch(DatafileCheck.this::isUnsound)) {
                neededUnsound = true;
            }
            return blocks.splits(wanted, targetBytes);
        }
    }
}
