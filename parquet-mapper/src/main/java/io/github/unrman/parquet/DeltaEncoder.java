package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;

/** Parquet's DELTA_BINARY_PACKED encoding, of one or more values. */
final class DeltaEncoder {
    private static final int MINIBLOCK = 64;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCK * MINIBLOCKS;
    /** fastparquet unpacks wider deltas into wrong numbers, with no error. */
    private static final int WIDEST = 28;

    private final long[] deltas = new long[BLOCK];

    /** Writes the values, or nothing if some reader would misread them. */
    boolean write(long[] values, int count, ByteSink out) {
        // After a full last block, fastparquet reads another block's header from beyond the page.
        if (count % BLOCK == 1) {
            return false;
        }
        int start = out.size();
        writeHeader(count, values[0], out);
        for (int from = 1; from < count; from += BLOCK) {
            int length = Math.min(BLOCK, count - from);
            if (!writeBlock(length, subtractNeighbours(values, from, length), out)) {
                out.resize(start);
                return false;
            }
        }
        return true;
    }

    private static void writeHeader(int count, long first, ByteSink out) {
        out.writeVarint(BLOCK);
        out.writeVarint(MINIBLOCKS);
        out.writeVarint(count);
        out.writeZigzag(first);
    }

    private boolean writeBlock(int count, long least, ByteSink out) {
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
            if (width > WIDEST) {
                return false;
            } else if (width > 0) {
                pack(start, least, width, bytes, at);
            }
            at += width * (MINIBLOCK / Byte.SIZE);
        }
        out.resize(at);
        return true;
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
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }

    private void pack(int start, long least, int width, byte[] bytes, int offset) {
        int at = offset;
        long pending = 0;
        int pendingBits = 0;
        for (int i = start; i < start + MINIBLOCK; i++) {
            pending |= (deltas[i] - least) << pendingBits;
            ByteWords.put(bytes, at, pending);
            pendingBits += width;
            at += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
    }
}
