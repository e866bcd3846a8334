package io.github.unrman.block;

/** Values of a block's first byte. Source: real blocks, and the lists published by ixora.com.au and dbsnake. */
public final class BlockType {
    public static final int NEVER_USED = 0x00;
    public static final int UNDO = 0x02;
    public static final int DATA = 0x06;
    public static final int FILE_HEADER = 0x0B;
    public static final int ROLLBACK_SEGMENT_HEADER = 0x0E;
    public static final int MSSM_SEGMENT_HEADER = 0x10;
    public static final int MSSM_SEGMENT_HEADER_WITH_GROUPS = 0x11;
    public static final int MSSM_EXTENT_MAP = 0x12;
    public static final int PIECE_HEADER = 0x13;
    public static final int PIECE_DIRECTORY = 0x14;
    public static final int CONTROL_FILE = 0x15;
    public static final int FREELIST_GROUP = 0x16;
    public static final int MSSM_LOB_DATA = 0x1B;
    public static final int SPACE_HEADER = 0x1D;
    public static final int SPACE_BITMAP = 0x1E;
    public static final int LEVEL_1_BITMAP = 0x20;
    public static final int LEVEL_2_BITMAP = 0x21;
    public static final int LEVEL_3_BITMAP = 0x22;
    public static final int ASSM_SEGMENT_HEADER = 0x23;
    public static final int ASSM_EXTENT_MAP = 0x24;
    public static final int UNDO_SEGMENT_HEADER = 0x26;
    public static final int ASSM_LOB_DATA = 0x28;

    private BlockType() {}
}
