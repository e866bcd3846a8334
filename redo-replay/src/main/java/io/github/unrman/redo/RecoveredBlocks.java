package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.undo.ArraySamples;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.segment.IndexSpace;
import io.github.unrman.decoder.segment.SegmentMap;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.log.LogCatalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * A backup as of a later SCN. Blocks are recovered as they are asked for. A file that the logs do not reach back to,
 * such as one that has long been read-only, stays as it is and keeps its own checkpoint.
 */
final class RecoveredBlocks implements BlockSource, SegmentSource {
    private static final int CACHED_BLOCKS = 1024;

    /** Blocks that the logs make anew, for which the backup is not read. */
    private record MadeAnew(List<BlockRange> ranges, long bytes) implements Split {}

    private record Cached(long key, @Nullable Block block) {}

    private final AddedFiles backup;
    private final long logsFrom;
    private final LogCatalog logs;
    private final RedoIndex index;
    private final Checkpoint target;
    private final List<RedoIndex.Unlogged> unlogged;
    private final BlockRecovery recovery;
    private final ArraySampler arraySampler;
    private final Map<Integer, Datafile> stored = new ConcurrentHashMap<>();
    private final Map<Integer, Datafile> served = new ConcurrentSkipListMap<>();
    private final Set<Integer> recovered = ConcurrentHashMap.newKeySet();
    private final @Nullable Cached[] cache = new Cached[CACHED_BLOCKS];

    RecoveredBlocks(
            BlockSource backup,
            List<Datafile> recoverable,
            LogCatalog logs,
            RedoIndex index,
            Checkpoint target,
            boolean keepsLater) {
        this.logs = logs;
        this.backup = new AddedFiles(backup);
        logsFrom = Recovery.lowestCheckpoint(recoverable);
        this.index = index;
        this.target = target;
        backup.datafiles().forEach(file -> stored.put(file.number(), file));
        served.putAll(stored);
        recoverable.forEach(this::serveRecovered);
        unlogged = index.unlogged(logsFrom, target.scn());
        arraySampler = new ArraySampler(backup, logs);
        recovery = new BlockRecovery(this.backup, logs, index, target.scn(), keepsLater, arraySampler);
    }

    @Override
    public BlockSource blocks() {
        return this;
    }

    @Override
    public boolean hasWholeIndexes() {
        return false;
    }

    @Override
    public ArraySamples arraySamples() {
        return arraySampler.get();
    }

    @Override
    public @Nullable Decryption decryption() {
        return backup.decryption();
    }

    @Override
    public List<Datafile> datafiles() {
        return List.copyOf(served.values());
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        Datafile original = stored(file.number());
        if (!recovered.contains(file.number())) {
            return backup.read(original, number);
        }
        long key = BlockRecovery.key(file, number);
        int place = Math.floorMod(key + 257L * file.number(), CACHED_BLOCKS);
        Cached cached = cache[place];
        if (cached == null || cached.key() != key) {
            cached = new Cached(key, recovery.recover(original, number, () -> backup.read(original, number)));
            cache[place] = cached;
        }
        return cached.block();
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        BlockSet made = new BlockSet();
        List<BlockRange> fromBackup = new ArrayList<>();
        for (BlockRange range : wanted) {
            Datafile file = stored(range.file());
            long first = BlockRecovery.key(file, range.first());
            index.forEachBlock(first, recovered.contains(range.file()) ? first + range.count() : first, key -> {
                long number = range.first() + key - first;
                if (recovery.changes(file, number).lastNew() >= 0) {
                    made.add(range.file(), number);
                }
            });
            fromBackup.addAll(made.gapsIn(range));
        }
        List<Split> splits = new ArrayList<>(backup.splits(fromBackup, targetBytes));
        List<BlockRange> ranges = new ArrayList<>();
        long bytes = 0;
        for (BlockRange range : made.ranges()) {
            int blockSize = stored(range.file()).header().blockSize();
            for (long first = range.first(); first < range.end(); ) {
                long count = Math.min(range.end() - first, Math.max(1, (targetBytes - bytes) / blockSize));
                ranges.add(new BlockRange(range.file(), first, count));
                first += count;
                bytes += count * blockSize;
                if (bytes >= targetBytes) {
                    splits.add(new MadeAnew(List.copyOf(ranges), bytes));
                    ranges.clear();
                    bytes = 0;
                }
            }
        }
        if (bytes > 0) {
            splits.add(new MadeAnew(ranges, bytes));
        }
        return splits;
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        if (split instanceof MadeAnew made) {
            for (BlockRange range : made.ranges()) {
                for (long number = range.first(); number < range.end() && !visitor.satisfied(); number++) {
                    visit(stored(range.file()), number, null, visitor);
                }
            }
            return;
        }
        backup.scan(split, new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                visit(file, number, block, visitor);
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                visitor.damaged(served(file), number, defect);
            }

            @Override
            public boolean satisfied() {
                return visitor.satisfied();
            }
        });
    }

    @Override
    public SegmentMap map(SegmentRef segment, boolean salvage) {
        SegmentGrowth growth = growthOf(segment);
        return growth == null
                ? SegmentMapper.mapDespite(this, segment, rdba -> false)
                : new SegmentMap(
                        segment,
                        ClaimedRange.on(growth.blocks(unlogged), segment.tablespace()),
                        0,
                        new BlockSet(),
                        List.of());
    }

    @Override
    public IndexSpace indexSpace(SegmentRef segment) {
        SegmentGrowth growth = growthOf(segment);
        return growth == null ? IndexSpace.stored(this, segment) : growth.indexSpace(unlogged);
    }

    @Override
    public void requireLogged(Datafile file, int dataObjectId) {
        for (RedoIndex.Unlogged range : unlogged) {
            if (range.file() == file.number()
                    && (dataObjectId == 0 || range.mayBeOf(dataObjectId))
                    && range.scn() > stored(file.number()).header().checkpoint().scn()) {
                throw range.refusal();
            }
        }
    }

    @Override
    public synchronized @Nullable Datafile fromLogs(FileHeader created) {
        Datafile known = stored.get(created.number());
        if (created.creationScn() <= logsFrom
                || (known != null && known.header().creationScn() > created.creationScn())) {
            return null;
        }
        if (known == null || known.header().creationScn() < created.creationScn()) {
            Datafile file = new Datafile(
                    created.at(new Checkpoint(created.creationScn() - 1, target.time())),
                    "added after the backup",
                    true);
            backup.add(file);
            stored.put(file.number(), file);
            serveRecovered(file);
            Arrays.fill(cache, null);
        }
        return served.get(created.number());
    }

    private void serveRecovered(Datafile file) {
        recovered.add(file.number());
        served.put(file.number(), new Datafile(file.header().at(target), file.origin(), file.whole()));
    }

    /** Null if the logs do not reach back to its tablespace. */
    private @Nullable SegmentGrowth growthOf(SegmentRef segment) {
        index.expect(segment.dataObjectId());
        Tablespace space = segment.tablespace();
        long reached = space.files().stream()
                .filter(file -> recovered.contains(file.number()))
                .count();
        if (reached == 0) {
            // Unless the tablespace is read-only, its checkpoint holds the scan back, and the caller refuses that.
            return null;
        }
        if (reached < space.files().size()) {
            throw logs.unreachable(Recovery.lowestCheckpoint(space.files()), target.scn());
        }
        List<Datafile> files =
                space.files().stream().map(file -> stored(file.number())).toList();
        SegmentRef inBackup = new SegmentRef(
                new Tablespace(space.name(), files, false, space.committedScn(), space.absences()),
                segment.headerRdba(),
                segment.dataObjectId());
        Datafile file = inBackup.tablespace().fileOf(segment.headerRdba());
        if (Recovery.endOf(file) > target.scn()) {
            // The header is used as stored, so it must be no newer than the moment.
            read(file, file.header().blockNumber(segment.headerRdba()));
        }
        return new SegmentGrowth(backup, inBackup, index, target.scn());
    }

    private void visit(Datafile file, long number, @Nullable Block copy, BlockVisitor visitor) {
        Block block = recovered.contains(file.number()) ? recovery.recover(file, number, () -> copy) : copy;
        if (block != null) {
            visitor.block(served(file), number, block);
        }
    }

    private Datafile stored(int number) {
        return Objects.requireNonNull(stored.get(number));
    }

    private Datafile served(Datafile file) {
        return Objects.requireNonNull(served.get(file.number()));
    }
}
