package io.github.unrman.block.redo;

/** The operations of changes, as layer and code in one number. */
public final class Operation {
    public static final int CLEANOUT = 0x0401;
    public static final int ADD_UNDO = 0x0501;
    public static final int BEGIN = 0x0502;
    public static final int END = 0x0504;
    public static final int UNDO_APPLIED = 0x0506;
    public static final int UNDO_APPLIED_IN_HEADER = 0x050B;
    public static final int REWRITE_SPACE_UNDO = 0x0518;
    public static final int FORMAT_FREELIST_BLOCK = 0x0D05;
    public static final int LINK_FREELIST = 0x0D06;
    public static final int CHANGE_FREELISTS = 0x0D07;
    public static final int FORMAT_BLOCK = 0x0D15;
    public static final int MOVE_MARKS = 0x0D1C;
    public static final int BACKUP_IMAGE = 0x1201;
    public static final int LOAD = 0x1301;
    public static final int NOLOGGING = 0x1302;

    public static final int ROW_LAYER = 11;
    public static final int EXTENT_LAYER = 14;

    private Operation() {}

    public static int layer(int operation) {
        return operation >>> 8;
    }

    public static boolean formats(int operation) {
        return operation == FORMAT_BLOCK || operation == FORMAT_FREELIST_BLOCK;
    }

    /** As Oracle's dumps write it. */
    public static String name(int operation) {
        return layer(operation) + "." + (operation & 0xFF);
    }
}
