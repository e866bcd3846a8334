package io.github.unrman.block.undo;

/** The operations of changes, as layer and code in one number. */
public final class Operation {
    public static final int CLEANOUT = 0x0401;
    public static final int COMMIT_CLEANOUT = 0x0406;
    public static final int ADD_UNDO = 0x0501;
    public static final int BEGIN = 0x0502;
    public static final int END = 0x0504;
    public static final int UNDO_APPLIED = 0x0506;
    public static final int UNDO_APPLIED_IN_HEADER = 0x050B;
    public static final int REWRITE_SPACE_UNDO = 0x0518;
    public static final int INSERT_ENTRY = 0x0A02;
    public static final int PURGE_ENTRY = 0x0A03;
    public static final int DELETE_ENTRY = 0x0A04;
    public static final int RESTORE_ENTRY = 0x0A05;
    public static final int LOCK_INDEX_BLOCK = 0x0A06;
    public static final int UNLOCK_INDEX_BLOCK = 0x0A07;
    public static final int WRITE_LEAF = 0x0A08;
    public static final int SAVE_LEAF = 0x0A09;
    public static final int SET_NEXT_LEAF = 0x0A0A;
    public static final int SET_PREVIOUS_LEAF = 0x0A0B;
    public static final int SPLIT_ROOT = 0x0A0C;
    public static final int EMPTY_LEAF = 0x0A0D;
    public static final int INSERT_CHILD = 0x0A0F;
    public static final int PURGE_CHILD = 0x0A10;
    public static final int WRITE_BRANCH = 0x0A11;
    public static final int UPDATE_ENTRY_DATA = 0x0A12;
    public static final int UNDO_TREE = 0x0A15;
    public static final int UNDO_ENTRY = 0x0A16;
    public static final int UPDATE_ENTRY_PIECE = 0x0A1E;
    public static final int LOAD_ROOT = 0x0A1F;
    public static final int UPDATE_ENTRY_COLUMNS = 0x0A23;
    public static final int LOG_COLUMNS = 0x0B10;
    public static final int RECOMPRESS = 0x0B16;

    public static final int FORMAT_FREELIST_BLOCK = 0x0D05;
    public static final int LINK_FREELIST = 0x0D06;
    public static final int CHANGE_FREELISTS = 0x0D07;
    public static final int FORMAT_BLOCK = 0x0D15;
    public static final int MOVE_MARKS = 0x0D1C;
    public static final int BACKUP_IMAGE = 0x1201;
    public static final int LOAD = 0x1301;
    public static final int NOLOGGING = 0x1302;
    public static final int CHANGE_SECURE_FILE = 0x1A02;
    public static final int FORMAT_SECURE_FILE = 0x1A03;
    public static final int LOAD_SECURE_FILE = 0x1A06;

    public static final int INDEX_LAYER = 10;
    public static final int ROW_LAYER = 11;
    public static final int EXTENT_LAYER = 14;

    private Operation() {}

    public static int layer(int operation) {
        return operation >>> 8;
    }

    /** Whether it goes with a change that a rollback makes. */
    public static boolean appliesUndo(int operation) {
        return operation == UNDO_APPLIED || operation == UNDO_APPLIED_IN_HEADER;
    }

    /** Whether it belongs to the making, splitting or unlinking of an index's blocks, and so changes no entry's content. */
    public static boolean shapesTree(int operation) {
        return switch (operation) {
            case LOCK_INDEX_BLOCK,
                    UNLOCK_INDEX_BLOCK,
                    WRITE_LEAF,
                    SAVE_LEAF,
                    SET_NEXT_LEAF,
                    SET_PREVIOUS_LEAF,
                    EMPTY_LEAF,
                    SPLIT_ROOT,
                    INSERT_CHILD,
                    PURGE_CHILD,
                    WRITE_BRANCH,
                    LOAD_ROOT -> true;
            default -> false;
        };
    }

    public static boolean formats(int operation) {
        return operation == FORMAT_BLOCK || operation == FORMAT_FREELIST_BLOCK;
    }

    /** Whether it marks one transaction's slot: for a database link, XA, parallel DML or a Flashback Archive. */
    public static boolean marksSlot(int operation) {
        return switch (operation) {
            case 0x0508, 0x050C, 0x0512, 0x0519, 0x051E, 0x051F, 0x0520, 0x0521, 0x0522, 0x0523 -> true;
            default -> false;
        };
    }

    /** As Oracle's dumps write it. */
    public static String name(int operation) {
        return layer(operation) + "." + (operation & 0xFF);
    }
}
