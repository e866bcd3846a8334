package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.RowId;
import java.util.Arrays;
import java.util.Base64;

/** The stored forms of ROWID and UROWID, and their text. */
public final class StoredRowId {
    private static final int ROWID_LENGTH = 10;
    private static final int PHYSICAL = 1;
    private static final int PHYSICAL_LENGTH = 13;
    private static final int LOGICAL = 2;

    private static final int MAX_FILE = 1023;
    private static final int BLOCK_BITS = 22;

    /** More than the rows of a 32K block. */
    private static final int MAX_SLOTS = 4096;

    private static final Base64.Encoder BASE_64 = Base64.getEncoder().withoutPadding();

    private StoredRowId() {}

    /** Whether bytes are likely to be a ROWID: a data object id that a database reaches, and a slot that a block has. */
    public static boolean isLikely(byte[] data, int offset, int length) {
        return length == ROWID_LENGTH
                && data[offset] == 0
                && (char) ByteWords.bigEndianInt(data, offset + 6) < MAX_SLOTS;
    }

    /** A data object id, a block address and a slot. */
    static void render(byte[] data, int offset, int length, TextOutput out) {
        if (length != ROWID_LENGTH) {
            throw new UnreadableValue("is not a ROWID");
        }
        write(ByteWords.bigEndianInt(data, offset), ByteWords.bigEndian(data, offset + 4) >>> 16, out);
    }

    static void renderUniversal(byte[] data, int offset, int length, TextOutput out) {
        if (data[offset] == LOGICAL && length > 1) {
            byte[] text = BASE_64.encode(Arrays.copyOfRange(data, offset + 1, offset + length));
            System.arraycopy(text, 0, out.put('*').room(text.length), out.end(), text.length);
            out.moveTo(out.end() + text.length);
        } else if (data[offset] == PHYSICAL && length == PHYSICAL_LENGTH) {
            write(
                    ByteWords.bigEndianInt(data, offset + 1),
                    physicalAddress(ByteWords.bigEndian(data, offset + 5)),
                    out);
        } else {
            throw new UnreadableValue("is neither a physical nor a logical UROWID", UnreadableValue.AS_BYTES);
        }
    }

    /** A file, a block and a slot, as Oracle sends them. In a bigfile the file is 0. */
    private static long physicalAddress(long fields) {
        int file = (char) (fields >>> 48);
        int block = (int) (fields >>> 16);
        int slot = (char) fields;
        if (file > MAX_FILE || slot >= MAX_SLOTS || (file != 0 && block >>> BLOCK_BITS != 0)) {
            throw new UnreadableValue("is not a UROWID");
        }
        return RowId.address((file << BLOCK_BITS) | block, slot);
    }

    private static void write(int dataObjectId, long address, TextOutput out) {
        RowId.write(dataObjectId, address, out.room(RowId.LENGTH), out.end());
        out.moveTo(out.end() + RowId.LENGTH);
    }
}
