package io.github.unrman.internal.sync;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.snapshot.Repository;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Tells which blocks the incremental backups show to be as an earlier run read them. It is safe for many threads. */
final class Increments {
    /** Blocks are looked at one by one, on one thread. Where there are more, their range is read. */
    private static final int MOST_LOOKED_AT = 16;

    private final Repository repository;
    private final Map<FileBackup, BlockSet> changed = new ConcurrentHashMap<>();

    /** By an earlier backup: an SCN up to which tonight's copy has the same past as that backup. */
    private final Map<FileBackup, Long> sharedPast = new ConcurrentHashMap<>();

    Increments(Repository repository) {
        this.repository = repository;
    }

    /** Those of the datafiles of a table. Blocks that had redo applied are of no backup, and so have none. */
    Map<Integer, FileBackup> backups(BlockPlan plan) {
        Map<Integer, FileBackup> backups = new TreeMap<>();
        if (repository.snapshot().scn() == null
                && plan.blocks().equals(repository.snapshot().blocks())) {
            Set<Integer> used =
                    plan.scan().ranges().stream().map(BlockRange::file).collect(Collectors.toSet());
            repository.image().datafiles().stream()
                    .filter(file -> used.contains(file.number()))
                    .forEach(file -> backups.put(
                            file.number(),
                            new FileBackup(
                                    file.number(),
                                    file.header().checkpoint().scn(),
                                    repository.image().baseCheckpoint(file.number()))));
        }
        return backups;
    }

    /**
     * Whether no block of a scan has changed between these backups, unless it was taken back. Ask for the {@link #fallen}
     * witnesses first.
     */
    boolean areUnchanged(TableScan scan, Map<Integer, FileBackup> then, Map<Integer, FileBackup> now) {
        BlockSet held = new BlockSet();
        for (BlockRange range : scan.ranges()) {
            FileBackup earlier = then.get(range.file());
            if (earlier == null || !now.containsKey(range.file()) || hasNewBase(earlier)) {
                return false;
            }
            BlockSet since = since(earlier);
            if (since.intersects(range)) {
                BlockSet others = new BlockSet();
                since.gapsIn(range).forEach(others::add);
                others.gapsIn(range).forEach(held::add);
            }
        }
        return held.size() <= MOST_LOOKED_AT
                && held.ranges().stream()
                        .allMatch(range -> areNoNewer(range, sharedPast.getOrDefault(then.get(range.file()), 0L)));
    }

    /** The witnesses that are not shown to be as they were read. One that is vouches for the older ones of its file. */
    BlockSet fallen(LastReading last, Map<Integer, FileBackup> now) {
        BlockSet fallen = new BlockSet();
        last.witnesses().stream().sorted(Witness.BY_SCN.reversed()).forEachOrdered(witness -> {
            FileBackup earlier = last.backups().get(witness.file());
            if (earlier == null || !now.containsKey(witness.file()) || !stands(witness, earlier)) {
                fallen.add(witness.file(), witness.block());
            }
        });
        return fallen;
    }

    private boolean stands(Witness witness, FileBackup earlier) {
        if (witness.scn() <= sharedPast.getOrDefault(earlier, 0L)) {
            return true;
        }
        boolean stands = !hasNewBase(earlier)
                && passes(witness.file(), witness.block(), block -> CacheHeader.scn(block) == witness.scn());
        if (stands) {
            sharedPast.merge(earlier, witness.scn(), Math::max);
        }
        return stands;
    }

    /** Then old SCNs prove nothing: they may be another database's. No level 1 holds block 0. */
    private boolean hasNewBase(FileBackup earlier) {
        return since(earlier).contains(earlier.file(), 0);
    }

    /** A level 1 also takes the blocks that are just as old as its parent's checkpoint, and a cumulative one older ones. */
    private boolean areNoNewer(BlockRange range, long scn) {
        return LongStream.range(range.first(), range.end())
                .allMatch(number -> passes(
                        range.file(),
                        number,
                        block -> CacheHeader.type(block) == BlockType.DATA
                                && !CacheHeader.isMarkedCorrupt(block)
                                && CacheHeader.scn(block) > 0
                                && CacheHeader.scn(block) <= scn
                                && TransactionHeader.showsAllCommitted(block)));
    }

    private boolean passes(int file, long number, Predicate<Block> test) {
        try {
            Block block = repository.snapshot().blocks().read(repository.image().datafile(file), number);
            return block != null && test.test(block);
        } catch (DamagedBlock e) {
            // The scan reports it.
            return false;
        }
    }

    private BlockSet since(FileBackup earlier) {
        return changed.computeIfAbsent(earlier, key -> {
            BlockSet blocks = new BlockSet();
            repository
                    .image()
                    .changedSince(key.file(), List.of(key.checkpoint(), key.base()))
                    .forEach(blocks::add);
            return blocks;
        });
    }
}
