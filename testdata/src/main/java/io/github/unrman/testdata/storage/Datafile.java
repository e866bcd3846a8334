package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockFormat;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * A datafile, as its header describes it.
 *
 * @param number the absolute file number
 * @param rootAddress the header of bootstrap$ in a container's first file, otherwise 0
 * @param open whether the file is marked as open for writing
 */
public record Datafile(
        Path path,
        BlockFormat format,
        DatabaseIdentity database,
        int number,
        int relativeNumber,
        int tablespaceNumber,
        String tablespace,
        int rootAddress,
        Moment creation,
        Moment checkpoint,
        boolean open) {
    public static final int BIGFILE = 1024;
    static final int BLOCK_BITS = 22;

    public boolean bigfile() {
        return relativeNumber == BIGFILE;
    }

    public int address(int block) {
        return bigfile() ? block : relativeNumber << BLOCK_BITS | block;
    }

    public WrittenBlock block(int number) {
        return new WrittenBlock(this, number);
    }

    void writeHeader(ByteBuffer block, int blocks) {
        int checkpoints = (int) (checkpoint.scn() / 5_000 % 1_000_000) + 2;
        byte[] name = tablespace.getBytes(StandardCharsets.UTF_8);
        block.putInt(24, database.compatible()).putInt(28, (int) database.dbid());
        block.put(32, database.name().getBytes(StandardCharsets.US_ASCII));
        block.putInt(40, 3 * checkpoints).putInt(44, blocks).putInt(48, format.size());
        block.putShort(52, (short) number).putShort(54, (short) 3).putInt(96, rootAddress);
        format.putScn(block, 100, creation.scn());
        block.putInt(108, creation.stamp()).putInt(112, database.resetlogs().stamp());
        format.putScn(block, 116, database.resetlogs().scn());
        block.putShort(138, (short) ((open ? 0x0004 : 0) | (rootAddress == 0 ? 0 : 0x2000)));
        block.putInt(140, checkpoints).putInt(148, checkpoints - 1);
        block.putInt(332, tablespaceNumber).putShort(336, (short) name.length).put(338, name);
        block.putInt(368, relativeNumber);
        format.putScn(block, 484, checkpoint.scn());
        block.putInt(492, checkpoint.stamp()).putShort(496, (short) 1);
        block.putInt(500, checkpoints).putInt(504, 2).putShort(508, (short) 16);
    }
}
