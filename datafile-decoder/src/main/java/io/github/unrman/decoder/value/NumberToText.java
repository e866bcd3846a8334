package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** NUMBER as its exact decimal text, with no exponent. */
final class NumberToText implements ValueDecoder {
    /** A sign, a zero and a point, 128 zeros and 40 digits. */
    static final int MAX_LENGTH = 171;

    private static final long LANES = 0x0001000100010001L;
    private static final long ZEROS = '0' * ByteWords.ONES;

    private final boolean keepsInfinities;

    NumberToText(boolean keepsInfinities) {
        this.keepsInfinities = keepsInfinities;
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        BytesVector text = (BytesVector) into;
        int[] offsets = text.offsets();
        int end = 0;
        for (int row = 0; row < rows; row++) {
            int start = Span.offset(spans[row]);
            int length = Span.length(spans[row]);
            if (length <= 0) {
                into.setNull(row);
            } else {
                int next = write(data, start, length, text.reserve(end + MAX_LENGTH), end);
                if (next < 0 && keepsInfinities && StoredNumber.infinity(data, start, length) != 0) {
                    byte[] word = (data[start] == 0 ? "-Infinity" : "Infinity").getBytes(StandardCharsets.US_ASCII);
                    System.arraycopy(word, 0, text.data(), end, word.length);
                    end += word.length;
                } else if (next < 0) {
                    Faults.mark(
                            into,
                            row,
                            StoredNumber.fault(data, start, length, ColumnType.Simple.STRING),
                            data,
                            spans[row]);
                } else {
                    end = next;
                }
            }
            offsets[row + 1] = end;
        }
    }

    /** Writes a value, and some bytes past it. Gives the end of the text, or -1 for a malformed value. */
    static int write(byte[] data, int offset, int length, byte[] out, int start) {
        int count = StoredNumber.digitCount(data, offset, length);
        if (count <= 0) {
            out[start] = '0';
            return count == 0 ? start + 1 : -1;
        }
        int sign = StoredNumber.sign(data[offset]);
        int whole = StoredNumber.exponent(data[offset]) + 1;
        out[start] = '-';
        int at = start - sign;
        if (whole > 0) {
            long first = fourDigits(data, offset + 1, sign);
            int leadingZero = (int) ((first & 0xF) - 1) >>> 31;
            ByteWords.put(out, at, first >>> (Byte.SIZE * leadingZero));
            at -= leadingZero;
            int stored = Math.min(whole, count);
            if (stored > 4) {
                writeDigits(data, offset + 5, stored - 4, sign, out, at + 8);
            }
            at = writeZeros(out, at + 2 * stored, 2 * (whole - stored));
            if (whole >= count) {
                return at;
            }
            out[at++] = '.';
        } else {
            out[at] = '0';
            out[at + 1] = '.';
            at = writeZeros(out, at + 2, -2 * whole);
            whole = 0;
        }
        writeDigits(data, offset + 1 + whole, count - whole, sign, out, at);
        at += 2 * (count - whole);
        return at - (((out[at - 1] & 0xF) - 1) >>> 31);
    }

    private static void writeDigits(byte[] data, int from, int count, int sign, byte[] out, int at) {
        ByteWords.put(out, at, fourDigits(data, from, sign));
        for (int i = 4; i < count; i += 4) {
            ByteWords.put(out, at + 2 * i, fourDigits(data, from + i, sign));
        }
    }

    private static int writeZeros(byte[] out, int at, int count) {
        ByteWords.put(out, at, ZEROS);
        if (count > Long.BYTES) {
            Arrays.fill(out, at, at + count, (byte) '0');
        }
        return at + count;
    }

    /** Four base-100 digits as eight characters. Bytes past the value spoil only their own characters and later ones. */
    private static long fourDigits(byte[] data, int from, int sign) {
        long lanes = Integer.toUnsignedLong(ByteWords.getInt(data, from));
        lanes = (lanes | (lanes << 16)) & 0x0000FFFF0000FFFFL;
        lanes = (lanes | (lanes << 8)) & 0x00FF00FF00FF00FFL;
        long digits = (lanes ^ sign) - sign - LANES + (sign & (102 * LANES));
        long tens = ((digits * 103) >>> 10) & (0xF * LANES);
        return tens | ((digits - tens * 10) << 8) | ZEROS;
    }
}
