package io.github.unrman.redo.index;

/** What the entries of the index are filed under. The top bits of a key tell its kind. */
public final class IndexKeys {
    /** Order: an SCN. Value: the time stamp of the write batch that starts with it. */
    static final long TIME = 4L << 60;
    /** Order: an SCN. Value: the position of a NOLOGGING range. */
    static final long NOLOGGING = 5L << 60;
    /** Stands for a slot, in the key of the operations on an undo segment's header that are not understood. */
    static final int NO_SLOT = 0xFFFF;

    /** Added to a slot, in the key of the operations that mark that slot alone. */
    static final int MARKED = 0x8000;

    private IndexKeys() {}

    /** Order: the block's version after a change, then the flags of {@link BlockChanges}. Value: its position. */
    public static long block(int file, int rdba) {
        return (long) file << 32 | Integer.toUnsignedLong(rdba);
    }

    public static int fileOf(long blockKey) {
        return (int) (blockKey >>> 32);
    }

    /** Order: the key of a block that was formatted or loaded for the data object. */
    static long object(int dataObjectId) {
        return 1L << 60 | Integer.toUnsignedLong(dataObjectId);
    }

    /** Order and value: as {@link Transactions} reads them. */
    public static long slot(int container, int undoSegment, int slot) {
        return 2L << 60 | (long) container << 32 | (long) undoSegment << 16 | slot;
    }
}
