package io.github.unrman.model;

import java.nio.charset.StandardCharsets;

/** Oracle's 18-character text for a row's address. */
public final class RowId {
    public static final int LENGTH = 18;

    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final byte[] DIGITS = ALPHABET.getBytes(StandardCharsets.US_ASCII);

    private RowId() {}

    /** Packs a block address and a slot into the row address that batches carry. */
    public static long address(int rdba, int slot) {
        return Integer.toUnsignedLong(rdba) << 16 | slot;
    }

    /** The row address in a ROWID's text. */
    public static long address(String text) {
        return address(
                (int) ((readDigits(text, 6, 9) << 22) | readDigits(text, 9, 15)), (int) readDigits(text, 15, LENGTH));
    }

    public static int dataObjectId(String text) {
        return (int) readDigits(text, 0, 6);
    }

    public static int rdba(long address) {
        return (int) (address >>> 16);
    }

    public static int slot(long address) {
        return (int) address & 0xFFFF;
    }

    public static String text(int dataObjectId, long address) {
        byte[] text = new byte[LENGTH];
        write(dataObjectId, address, text, 0);
        return new String(text, StandardCharsets.US_ASCII);
    }

    public static void write(int dataObjectId, long address, byte[] into, int offset) {
        writeDigits(Integer.toUnsignedLong(dataObjectId), 6, into, offset);
        writeDigits(rdba(address) >>> 22, 3, into, offset + 6);
        writeDigits(rdba(address) & 0x3FFFFF, 6, into, offset + 9);
        writeDigits(slot(address), 3, into, offset + 15);
    }

    private static long readDigits(String text, int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            value = (value << 6) | ALPHABET.indexOf(text.charAt(i));
        }
        return value;
    }

    private static void writeDigits(long value, int count, byte[] into, int offset) {
        for (int i = 0; i < count; i++) {
            into[offset + i] = DIGITS[(int) (value >>> (6 * (count - 1 - i))) & 63];
        }
    }
}
