package io.github.unrman.internal.sync;

import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.snapshot.Repository;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Tells which blocks the incremental backups show to be as an earlier run read them. It is safe for many threads. */
final class Increments {
    /** Blocks are looked at one by one, on one thread. Where there are more, their range is read. */
    private static final int MOST_LOOKED_AT = 16;

    private final Repository repository;
    private final Map<List<Long>, BlockSet> changed = new ConcurrentHashMap<>();

    Increments(Repository repository) {
        this.repository = repository;
    }

    /** Those of the datafiles of a table. Blocks that had redo applied are of no backup, and so have none. */
    Map<Integer, Long> checkpoints(BlockPlan plan) {
        Map<Integer, Long> checkpoints = new TreeMap<>();
        if (repository.snapshot().scn() == null
                && plan.blocks().equals(repository.snapshot().blocks())) {
            Set<Integer> used =
                    plan.scan().ranges().stream().map(BlockRange::file).collect(Collectors.toSet());
            repository.image().datafiles().stream()
                    .filter(file -> used.contains(file.number()))
                    .forEach(file -> checkpoints.put(
                            file.number(), file.header().checkpoint().scn()));
        }
        return checkpoints;
    }

    /** Whether no block of a scan has changed between the backups that have these checkpoints. */
    boolean areUnchanged(TableScan scan, Map<Integer, Long> then, Map<Integer, Long> now) {
        BlockSet held = new BlockSet();
        for (BlockRange range : scan.ranges()) {
            Long checkpoint = then.get(range.file());
            if (checkpoint == null || !now.containsKey(range.file())) {
                return false;
            }
            BlockSet since = since(range.file(), checkpoint);
            if (since.intersects(range)) {
                BlockSet others = new BlockSet();
                since.gapsIn(range).forEach(others::add);
                others.gapsIn(range).forEach(held::add);
            }
        }
        return held.size() <= MOST_LOOKED_AT
                && held.ranges().stream().allMatch(range -> areNoNewer(range, then.getOrDefault(range.file(), 0L)));
    }

    /** A level 1 also takes the blocks that are just as old as its parent's checkpoint, and a cumulative one older ones. */
    private boolean areNoNewer(BlockRange range, long checkpoint) {
        Datafile file = repository.image().datafile(range.file());
        try {
            return LongStream.range(range.first(), range.end())
                    .mapToObj(number -> repository.snapshot().blocks().read(file, number))
                    .allMatch(block -> block != null
                            && CacheHeader.type(block) == BlockType.DATA
                            && !CacheHeader.isMarkedCorrupt(block)
                            && CacheHeader.scn(block) > 0
                            && CacheHeader.scn(block) <= checkpoint
                            && TransactionHeader.showsAllCommitted(block));
        } catch (DamagedBlock e) {
            // The scan reports it.
            return false;
        }
    }

    private BlockSet since(int file, long checkpoint) {
        return changed.computeIfAbsent(List.of((long) file, checkpoint), key -> {
            BlockSet blocks = new BlockSet();
            repository.image().changedSince(file, checkpoint).forEach(blocks::add);
            return blocks;
        });
    }
}
