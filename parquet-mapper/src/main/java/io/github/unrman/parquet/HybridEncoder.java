package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;

/** Parquet's hybrid of run lengths and bit packing, for levels and dictionary ids of 1 to 15 bits. */
final class HybridEncoder {
    /** Values are packed eight at a time, so an array needs this many spare places after its values. */
    static final int GROUP = 8;

    /** A shorter run saves less than the two headers that it costs. */
    private static final int SHORTEST_RUN = 3 * GROUP;

    private HybridEncoder() {}

    /** The bits that values up to this one need. */
    static int width(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest | 1);
    }

    static void write(char[] values, int count, int width, ByteSink out) {
        for (int i = count; i < count + GROUP; i++) {
            values[i] = 0;
        }
        int at = 0;
        while (at < count) {
            int run = nextRun(values, at, count);
            if (run > at) {
                writePacked(values, at, run, width, out);
            }
            at = runEnd(values, run, count);
            if (at > run) {
                writeRun(values[run], at - run, width, out);
            }
        }
    }

    static void writeRun(int value, int count, int width, ByteSink out) {
        out.writeVarint((long) count << 1);
        out.writeLittleEndian(value, (width + 7) / Byte.SIZE);
    }

    /** Where the next long run starts, a whole number of groups on, or else the count. */
    private static int nextRun(char[] values, int from, int count) {
        for (int at = from; at + SHORTEST_RUN <= count; at += GROUP) {
            int first = values[at];
            int sampledDifference = (first ^ values[at + 1])
                    | (first ^ values[at + GROUP])
                    | (first ^ values[at + 2 * GROUP])
                    | (first ^ values[at + SHORTEST_RUN - 1]);
            if (sampledDifference == 0 && runEnd(values, at, at + SHORTEST_RUN) == at + SHORTEST_RUN) {
                return at;
            }
        }
        return count;
    }

    private static int runEnd(char[] values, int from, int limit) {
        int first = values[from];
        int at = from;
        while (at < limit && values[at] == first) {
            at++;
        }
        return at;
    }

    private static void writePacked(char[] values, int from, int to, int width, ByteSink out) {
        int groups = (to - from + GROUP - 1) / GROUP;
        out.writeVarint(((long) groups << 1) | 1);
        byte[] bytes = out.reserve(groups * width);
        int at = out.size();
        for (int group = 0; group < groups; group++) {
            long low = packFour(values, from + group * GROUP, width);
            long high = packFour(values, from + group * GROUP + 4, width);
            ByteWords.put(bytes, at, low | (high << (4 * width)));
            ByteWords.put(bytes, at + Long.BYTES, high >>> (Long.SIZE - 4 * width));
            at += width;
        }
        out.resize(at);
    }

    private static long packFour(char[] values, int at, int width) {
        long first = values[at] | (values[at + 1] << width);
        long second = values[at + 2] | (values[at + 3] << width);
        return first | (second << (2 * width));
    }
}
