package io.github.unrman.rman.codec;

/** A pattern of 24 to 56 bits that may start at any bit of a byte. */
final class Marker {
    private final long pattern;
    private final int width;

    // For each value of the next two bytes after the one in which a marker starts, the starting bits that it allows.
    private final byte[] startsBySecondByte = new byte[256];
    private final byte[] startsByThirdByte = new byte[256];

    Marker(long pattern, int width) {
        this.pattern = pattern;
        this.width = width;
        for (int start = 0; start < Byte.SIZE; start++) {
            long placed = pattern << (Long.SIZE - width - start);
            startsBySecondByte[(int) (placed >>> 48) & 0xFF] |= (byte) (1 << start);
            startsByThirdByte[(int) (placed >>> 40) & 0xFF] |= (byte) (1 << start);
        }
    }

    /** Uses the marker and returns true if it comes next. */
    boolean consume(BitReader bits) {
        boolean present = bits.peek(width) == pattern;
        if (present) {
            bits.advance(width);
        }
        return present;
    }

    long find(byte[] data, long fromBit, int end) {
        for (int at = (int) (fromBit >>> 3); at < end - 2; at++) {
            int starts = startsBySecondByte[data[at + 1] & 0xFF] & startsByThirdByte[data[at + 2] & 0xFF] & 0xFF;
            for (; starts != 0; starts &= starts - 1) {
                long bit = at * 8L + Integer.numberOfTrailingZeros(starts);
                if (bit >= fromBit && bit + width <= end * 8L && isAt(data, bit)) {
                    return bit;
                }
            }
        }
        return -1;
    }

    private boolean isAt(byte[] data, long bit) {
        long end = bit + width;
        long found = 0;
        for (int at = (int) (bit >>> 3); at * 8L < end; at++) {
            found = (found << 8) | (data[at] & 0xFF);
        }
        return ((found >>> (-end & 7)) & ((1L << width) - 1)) == pattern;
    }
}
