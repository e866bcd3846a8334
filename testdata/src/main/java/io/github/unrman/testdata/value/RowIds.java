package io.github.unrman.testdata.value;

import java.nio.ByteBuffer;
import java.util.Base64;

/** ROWIDs in their text and stored forms. */
public final class RowIds {
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int BLOCK_BITS = 22;

    private RowIds() {}

    /** {@code file} is the relative file number, or 0 in a bigfile tablespace. */
    public static String text(int dataObjectId, int file, int block, int slot) {
        return digits(dataObjectId, 6) + digits(file, 3) + digits(block, 6) + digits(slot, 3);
    }

    static byte[] stored(String text) {
        return ByteBuffer.allocate(10)
                .putInt(number(text, 0, 6))
                .putInt(number(text, 6, 9) << BLOCK_BITS | number(text, 9, 15))
                .putShort((short) number(text, 15, 18))
                .array();
    }

    /** A physical ROWID, or a logical one if the text starts with a star. */
    static byte[] universal(String text) {
        if (text.startsWith("*")) {
            byte[] rest = Base64.getDecoder().decode(text.substring(1));
            return ByteBuffer.allocate(1 + rest.length).put((byte) 2).put(rest).array();
        }
        return ByteBuffer.allocate(13)
                .put((byte) 1)
                .putInt(number(text, 0, 6))
                .putShort((short) number(text, 6, 9))
                .putInt(number(text, 9, 15))
                .putShort((short) number(text, 15, 18))
                .array();
    }

    private static String digits(int value, int count) {
        StringBuilder text = new StringBuilder();
        for (int shift = 6 * (count - 1); shift >= 0; shift -= 6) {
            text.append(DIGITS.charAt((int) (Integer.toUnsignedLong(value) >>> shift & 63)));
        }
        return text.toString();
    }

    private static int number(String text, int from, int to) {
        return text.substring(from, to).chars().reduce(0, (sum, digit) -> sum << 6 | DIGITS.indexOf(digit));
    }
}
