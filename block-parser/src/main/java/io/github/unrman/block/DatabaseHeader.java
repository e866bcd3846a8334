package io.github.unrman.block;

import java.io.Serializable;

/**
 * The fields that datafiles, control files and backup pieces share in block 1. Source: real datafiles of 11.2. That a
 * piece has the block size, file type and tag there too is inferred.
 *
 * @param compatible the COMPATIBLE setting: 0x0B200400 is 11.2.0.4
 * @param tag the backup's tag, or empty in a file that RMAN did not write
 */
public record DatabaseHeader(long dbid, String databaseName, int compatible, int blockSize, int fileType, String tag)
        implements Serializable {
    public static final int DATAFILE = 3;

    private static final int COMPATIBLE = 24;
    private static final int DBID = 28;
    private static final int NAME = 32;
    private static final int BLOCK_SIZE = 48;
    private static final int FILE_TYPE = 54;
    private static final int TAG = 64;

    public static DatabaseHeader read(Block block) {
        return new DatabaseHeader(
                block.u32(DBID),
                block.text(NAME, 8),
                block.i32(COMPATIBLE),
                block.i32(BLOCK_SIZE),
                block.u16(FILE_TYPE),
                tag(block));
    }

    DatabaseHeader with(int otherBlockSize, String otherTag) {
        return new DatabaseHeader(dbid, databaseName, compatible, otherBlockSize, fileType, otherTag);
    }

    /** In a piece the offset is only inferred, so what is not text is no tag. */
    private static String tag(Block block) {
        String tag = block.text(TAG, 32);
        for (int i = 0; i < tag.length(); i++) {
            if (tag.charAt(i) < ' ') {
                return "";
            }
        }
        return tag;
    }
}
