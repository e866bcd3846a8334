package io.github.unrman.testdata.block;

/** The first byte of a block. */
public final class BlockType {
    public static final int NEVER_USED = 0x00;
    public static final int DATA = 0x06;
    public static final int FILE_HEADER = 0x0B;
    public static final int ROLLBACK_HEADER = 0x0E;
    public static final int MSSM_HEADER = 0x10;
    public static final int MSSM_MAP = 0x12;
    public static final int MSSM_LOB = 0x1B;
    public static final int SPACE_HEADER = 0x1D;
    public static final int SPACE_BITMAP = 0x1E;
    public static final int LEVEL_1 = 0x20;
    public static final int LEVEL_2 = 0x21;
    public static final int ASSM_HEADER = 0x23;
    public static final int ASSM_MAP = 0x24;
    public static final int ASSM_LOB = 0x28;
    public static final int FREE_SPACE = 0x3A;

    private BlockType() {}
}
