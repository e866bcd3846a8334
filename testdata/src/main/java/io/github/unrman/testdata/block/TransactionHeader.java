package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The header that table, index and SecureFile blocks share (ktbbh). */
public final class TransactionHeader {
    public static final int TABLE = 1;
    public static final int INDEX = 2;
    public static final int SECURE_FILE = 5;

    private static final int KIND = 20;
    private static final int DATA_OBJECT = 24;
    private static final int CLEANOUT_SCN = 28;
    private static final int ITL_COUNT = 36;
    private static final int FLAGS = 38;
    private static final int BITMAP = 40;
    private static final int ITLS = 44;
    private static final int ASSM_FLAGS = 0x32;
    private static final int MSSM_FLAGS = 0x02;
    private static final int ASSM_GAP = 8;

    private final BlockFormat format;
    private final int kind;
    private final int dataObjectId;
    private final int bitmap;
    private final List<Itl> itls;
    private int junk;

    /** {@code bitmap} is the address of the block's first-level bitmap, or 0 in a freelist segment. */
    public TransactionHeader(BlockFormat format, int kind, int dataObjectId, int bitmap, List<Itl> itls) {
        this.format = format;
        this.kind = kind;
        this.dataObjectId = dataObjectId;
        this.bitmap = bitmap;
        this.itls = new ArrayList<>(itls);
    }

    /** Puts this byte where Oracle leaves junk: after the kind, and above the ITL count. */
    public void junk(int value) {
        junk = value;
    }

    /** The lock byte for rows of this transaction, which gets an entry if it has none. */
    public int lockOf(Itl itl) {
        if (!itls.contains(itl)) {
            int unused = itls.indexOf(Itl.UNUSED);
            if (unused < 0) {
                itls.add(itl);
            } else {
                itls.set(unused, itl);
            }
        }
        return itls.indexOf(itl) + 1;
    }

    public BlockFormat format() {
        return format;
    }

    /** Where the data or index header starts. */
    public int end() {
        return ITLS + Itl.BYTES * itls.size() + (bitmap == 0 ? 0 : ASSM_GAP);
    }

    /** The bytes between this header and the tail. */
    public int room() {
        return format.size() - BlockFormat.TAIL_BYTES - end();
    }

    /** {@code entries} are row pieces or index entries; the second byte of each is its lock. */
    public void write(ByteBuffer block, long scn, List<byte[]> entries) {
        block.put(KIND, (byte) kind).put(KIND + 2, (byte) junk).putInt(DATA_OBJECT, dataObjectId);
        format.putScn(block, CLEANOUT_SCN, scn - 1);
        block.putShort(ITL_COUNT, (short) (junk << 8 | itls.size()));
        block.put(FLAGS, (byte) (bitmap == 0 ? MSSM_FLAGS : ASSM_FLAGS)).putInt(BITMAP, bitmap);
        int[] locks = new int[itls.size() + 1];
        for (byte[] entry : entries) {
            locks[entry[1]]++;
        }
        for (int i = 0; i < itls.size(); i++) {
            itls.get(i).write(block, ITLS + i * Itl.BYTES, format, locks[i + 1], scn);
        }
    }
}
