package io.github.unrman.parquet;

import java.util.Arrays;

/** The definition or repetition levels of one page of lists. While all are equal, they are only counted. */
final class Levels {
    private final int width;
    private char[] levels = new char[0];
    private int count;
    private boolean mixed;
    private int onlyLevel;

    Levels(int largest) {
        width = HybridEncoder.width(largest);
    }

    int count() {
        return count;
    }

    void add(int level, int times) {
        if (!mixed && (count == 0 || level == onlyLevel)) {
            onlyLevel = level;
        } else if (times > 0) {
            Arrays.fill(spelledOut(times), count, count + times, (char) level);
        }
        count += times;
    }

    private char[] spelledOut(int more) {
        int needed = count + more + HybridEncoder.GROUP;
        if (needed > levels.length) {
            levels = Arrays.copyOf(levels, PageValues.grown(levels.length, needed));
        }
        if (!mixed) {
            Arrays.fill(levels, 0, count, (char) onlyLevel);
            mixed = true;
        }
        return levels;
    }

    /** Writes the levels, and forgets them. */
    void drainTo(ByteSink out) {
        if (mixed) {
            HybridEncoder.write(levels, count, width, out);
        } else {
            HybridEncoder.writeRun(onlyLevel, count, width, out);
        }
        count = 0;
        mixed = false;
    }
}
