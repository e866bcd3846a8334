package io.github.unrman.rman.codec;

/**
 * Measures an LZO1X chunk by stepping over its instructions. The library must be told both lengths, and a chunk states
 * neither. Every distance is checked here too, so garbage fails within a few bytes and never reaches the library.
 */
final class LzoExtent {
    /** RMAN's buffer for LZO is 256 KiB. */
    static final int MAX_PLAIN = 16 << 20;

    /** LZO's worst expansion. */
    private static final int MAX_COMPRESSED = MAX_PLAIN + MAX_PLAIN / 16 + 67;

    private static final int FIRST_LITERALS_BIAS = 17;
    private static final int LITERAL_RUN = 4;
    private static final int END_DISTANCE = 16384;

    private final Input input;
    private byte[] window;
    private int start;
    private int available;
    private int taken;
    private int plainLength;

    /** Measures the chunk at the input's position, and brings all of it into the window. */
    LzoExtent(Input input) {
        this.input = input;
        window = input.window();
        int literals = 0;
        int first = next();
        if (first > FIRST_LITERALS_BIAS) {
            literals = skipLiterals(first - FIRST_LITERALS_BIAS);
        } else {
            taken = 0;
        }
        while (literals >= 0) {
            literals = step(literals);
        }
    }

    int compressedLength() {
        return taken;
    }

    int plainLength() {
        return plainLength;
    }

    /** Steps over one instruction, whose meaning depends on the literals before it. Returns its own, or -1 at the end. */
    private int step(int literalsBefore) {
        int code = next();
        if (code >= 64) {
            return match((code >>> 5) + 1, (next() << 3) + ((code >>> 2) & 7) + 1, code);
        }
        if (code >= 32) {
            int length = length(code, 31) + 2;
            int operand = next() | (next() << 8);
            return match(length, (operand >>> 2) + 1, operand);
        }
        if (code >= 16) {
            int length = length(code, 7) + 2;
            int operand = next() | (next() << 8);
            int distance = END_DISTANCE + ((code & 8) << 11) + (operand >>> 2);
            if (distance == END_DISTANCE) {
                StreamGuard.check(length == 3 && operand == 0, "a bad LZO end mark");
                return -1;
            }
            return match(length, distance, operand);
        }
        if (literalsBefore == 0) {
            return skipLiterals(length(code, 15) + 3);
        }
        int distance = (next() << 2) + (code >>> 2) + 1;
        return literalsBefore < LITERAL_RUN ? match(2, distance, code) : match(3, distance + 2048, code);
    }

    private int match(int length, int distance, int literalsInLowBits) {
        StreamGuard.check(distance <= plainLength, "an LZO match starts before the chunk");
        plainLength += length;
        return skipLiterals(literalsInLowBits & 3);
    }

    private int skipLiterals(int count) {
        taken += count;
        plainLength += count;
        checkSize(plainLength);
        return count;
    }

    /** A length in the code's low bits, or if they are zero, in the bytes after it. */
    private int length(int code, int mask) {
        if ((code & mask) != 0) {
            return code & mask;
        }
        int length = mask;
        int last;
        while ((last = next()) == 0) {
            length += 255;
            checkSize(length);
        }
        return length + last;
    }

    private static void checkSize(int length) {
        StreamGuard.check(length <= MAX_PLAIN, "an LZO chunk holds more than 16 MiB");
    }

    private int next() {
        if (taken >= available) {
            refill();
        }
        return window[start + taken++] & 0xFF;
    }

    private void refill() {
        StreamGuard.check(taken < MAX_COMPRESSED, "an LZO chunk has no end");
        available = input.fill(taken + taken / 4 + 1);
        if (taken >= available) {
            throw MalformedStream.truncation();
        }
        window = input.window();
        start = input.offset();
    }
}
