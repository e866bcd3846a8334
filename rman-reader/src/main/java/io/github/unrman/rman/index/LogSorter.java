package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers redo blocks into runs. */
final class LogSorter {
    private static final int MAX_RUNS = 100_000;

    private final List<LogRun> runs = new ArrayList<>();
    private @Nullable StoredBlock first;
    private long firstSlot;
    private long count;

    /** Returns whether the blocks continued a run. */
    boolean add(long slot, BlockSeries series) {
        StoredBlock block = series.first();
        if (first != null
                && block.tag() == first.tag()
                && block.number() == first.number() + count
                && block.number() != 1
                && slot == firstSlot + count) {
            count += series.count();
            return true;
        }
        finish();
        first = block;
        firstSlot = slot;
        count = series.count();
        return false;
    }

    boolean isFull() {
        return runs.size() > MAX_RUNS;
    }

    List<LogRun> finish() {
        if (first != null) {
            byte[] header = Objects.requireNonNullElse(first.header(), new byte[0]);
            runs.add(new LogRun(first.tag(), Integer.toUnsignedLong(first.number()), count, firstSlot, header));
            first = null;
        }
        return runs;
    }
}
