package io.github.unrman.parquet;

import java.util.Arrays;

/** Parquet's DELTA_BINARY_PACKED encoding, of one or more values. */
final class DeltaEncoder {
    static final int MINIBLOCK = 64;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCK * MINIBLOCKS;
    /** The widest value that fits a word beside seven pending bits. Wider ones take whole words. */
    private static final int WIDEST_PACKED = 56;

    private final long[] deltas = new long[BLOCK];

    void write(long[] values, int count, ByteSink out) {
        writeHeader(count, values[0], out);
        for (int from = 1; from < count; from += BLOCK) {
            int length = Math.min(BLOCK, count - from);
            writeBlock(length, subtractNeighbours(values, from, length), out);
        }
    }

    /** Writes values that change only where a miniblock starts: {@code steps[0]}, then one step to each miniblock. */
    void writeSteps(long[] steps, int count, ByteSink out) {
        writeHeader(count, steps[0], out);
        int step = 1;
        for (int from = 1; from < count; from += BLOCK) {
            int length = Math.min(BLOCK, count - from);
            Arrays.fill(deltas, 0);
            long least = 0;
            for (int start = 0; start < length; start += MINIBLOCK, step++) {
                deltas[start] = steps[step] - steps[step - 1];
                least = Math.min(least, deltas[start]);
            }
            writeBlock(length, least, out);
        }
    }

    private static void writeHeader(int count, long first, ByteSink out) {
        out.writeVarint(BLOCK);
        out.writeVarint(MINIBLOCKS);
        out.writeVarint(count);
        out.writeZigzag(first);
    }

    private void writeBlock(int count, long least, ByteSink out) {
        for (int i = count; i < BLOCK; i++) {
            deltas[i] = least;
        }
        out.writeZigzag(least);
        int widthsAt = out.size();
        out.writeLittleEndian(0, MINIBLOCKS);
        byte[] bytes = out.reserve(BLOCK * Long.BYTES);
        int at = out.size();
        for (int start = 0; start < count; start += MINIBLOCK) {
            int width = width(start, least);
            bytes[widthsAt++] = (byte) width;
            if (width == Long.SIZE) {
                copy(start, least, bytes, at);
            } else if (width > 0) {
                pack(start, least, width, bytes, at);
            }
            at += width * (MINIBLOCK / Byte.SIZE);
        }
        out.resize(at);
    }

    /** Fills the deltas, which may wrap around, and returns the least. */
    private long subtractNeighbours(long[] values, int from, int count) {
        long least = Long.MAX_VALUE;
        long previous = values[from - 1];
        for (int i = 0; i < count; i++) {
            long value = values[from + i];
            deltas[i] = value - previous;
            least = Math.min(least, value - previous);
            previous = value;
        }
        return least;
    }

    private int width(int start, long least) {
        long bits = 0;
        for (int i = start; i < start + MINIBLOCK; i++) {
            bits |= deltas[i] - least;
        }
        int width = Long.SIZE - Long.numberOfLeadingZeros(bits);
        return width > WIDEST_PACKED ? Long.SIZE : width;
    }

    private void pack(int start, long least, int width, byte[] bytes, int offset) {
        int at = offset;
        long pending = 0;
        int pendingBits = 0;
        for (int i = start; i < start + MINIBLOCK; i++) {
            pending |= (deltas[i] - least) << pendingBits;
            ByteSink.putWord(bytes, at, pending);
            pendingBits += width;
            at += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
    }

    private void copy(int start, long least, byte[] bytes, int at) {
        for (int i = 0; i < MINIBLOCK; i++) {
            ByteSink.putWord(bytes, at + i * Long.BYTES, deltas[start + i] - least);
        }
    }
}
