package io.github.unrman.parquet;

import java.util.Arrays;

/** The definition or repetition levels of one page. While all are equal, they are only counted. */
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

    /** Adds 0 for each null row and 1 for each other. */
    void addPresence(boolean[] nulls, int from, int to) {
        char[] target = spelledOut(to - from);
        int shift = count - from;
        for (int row = from; row < to; row++) {
            target[row + shift] = (char) (nulls[row] ? 0 : 1);
        }
        count += to - from;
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

    /** Writes the levels behind their length, as a version 1 data page has them, and forgets them. */
    void drainTo(ByteSink out) {
        int lengthAt = out.size();
        out.writeLittleEndian(0, Integer.BYTES);
        if (mixed) {
            HybridEncoder.write(levels, count, width, out);
        } else {
            HybridEncoder.writeRun(onlyLevel, count, width, out);
        }
        int length = out.size() - lengthAt - Integer.BYTES;
        ByteSink.putWord(out.array(), lengthAt, ByteSink.word(out.array(), lengthAt) | length);
        count = 0;
        mixed = false;
    }
}
