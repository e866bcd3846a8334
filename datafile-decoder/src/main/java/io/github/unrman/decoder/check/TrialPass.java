package io.github.unrman.decoder.check;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.segment.BlockOwners;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Hands each block of one pass to the trials of the tables that claim it. */
final class TrialPass {
    /** A split may touch thousands of tables. A cluster has at most 32. */
    private static final int MOST_OPEN_READERS = 64;

    private final List<TableTrial> trials;
    private final BlockOwners owners = new BlockOwners();

    TrialPass(List<TableTrial> trials) {
        this.trials = trials;
        for (int i = 0; i < trials.size(); i++) {
            owners.add(i, trials.get(i).ranges());
        }
    }

    /** Takes one split, on any thread. */
    void read(Consumer<BlockVisitor> scan) {
        Readers readers = new Readers();
        scan.accept(readers);
        List.copyOf(readers.open.keySet()).forEach(readers::finish);
    }

    private final class Readers implements BlockVisitor {
        /** The least recently used first. */
        private final Map<TableTrial, TableReader> open = new LinkedHashMap<>(MOST_OPEN_READERS, 1, true);

        @Override
        public void block(Datafile file, long number, Block block) {
            give(file, number, reader -> reader.block(file, number, block));
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            give(file, number, reader -> reader.damaged(file, number, defect));
        }

        private void give(Datafile file, long number, Consumer<TableReader> job) {
            for (int owner : owners.tablesAt(file.number(), number)) {
                TableTrial trial = trials.get(owner);
                trial.attempt(() -> job.accept(open.computeIfAbsent(trial, TableTrial::newReader)));
                if (open.size() > MOST_OPEN_READERS) {
                    finish(open.keySet().iterator().next());
                }
            }
        }

        private void finish(TableTrial trial) {
            TableReader reader = Objects.requireNonNull(open.remove(trial));
            trial.attempt(() -> trial.add(reader.finish()));
        }
    }
}
