package io.github.unrman.internal.sync;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.snapshot.Repository;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Tells which blocks the incremental backups show to be as an earlier run read them. It is safe for many threads. */
final class Increments {
    private final Repository repository;
    private final Map<List<Long>, BlockSet> changed = new ConcurrentHashMap<>();

    Increments(Repository repository) {
        this.repository = repository;
    }

    /** Those of the datafiles of a table. Blocks that had redo applied are of no backup, and so have none. */
    Map<Integer, Long> checkpoints(BlockPlan plan) {
        Map<Integer, Long> checkpoints = new TreeMap<>();
        if (!repository.options().isSet(Option.AS_OF)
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
        return scan.ranges().stream().allMatch(range -> {
            Long checkpoint = then.get(range.file());
            return checkpoint != null
                    && now.containsKey(range.file())
                    && !since(range.file(), checkpoint).intersects(range);
        });
    }

    private BlockSet since(int file, long checkpoint) {
        return changed.computeIfAbsent(List.of((long) file, checkpoint), key -> {
            BlockSet blocks = new BlockSet();
            repository.image().changedSince(file, checkpoint).forEach(blocks::add);
            return blocks;
        });
    }
}
