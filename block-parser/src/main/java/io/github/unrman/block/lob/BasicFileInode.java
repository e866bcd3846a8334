package io.github.unrman.block.lob;

import io.github.unrman.block.Block;

/**
 * The inode of a BasicFile, in a row or in the first index entry of its LOB. Source: a real 11.2 datafile, and
 * published dumps.
 */
final class BasicFileInode {
    private static final int FLAGS = 2;
    private static final int FULL_PAGES = 4;
    private static final int REMAINDER = 8;
    private static final int VERSION = 10;
    private static final int BODY = 16;

    private static final int IN_INDEX = 0x03;
    private static final int WITH_ADDRESSES = 0x05;
    private static final int WITH_DATA = 0x09;

    private BasicFileInode() {}

    static Inode read(Block inode) {
        if (inode.u8(FLAGS) != WITH_DATA) {
            return chunks(inode, WITH_ADDRESSES);
        }
        UnreadableLob.requireKnown(
                inode.u32(FULL_PAGES) == 0 && inode.u16(REMAINDER) == inode.size() - BODY,
                "a BasicFile whose data in the row is not of its stated length");
        return new Inode.InRow(body(inode));
    }

    static Inode.Chunks readFromIndex(Block inode) {
        return chunks(inode, IN_INDEX);
    }

    private static Inode.Chunks chunks(Block inode, int flags) {
        UnreadableLob.requireKnown(
                inode.u8(FLAGS) == flags && inode.size() % Integer.BYTES == 0, "a BasicFile with other inode flags");
        long version = ((long) inode.u16(VERSION) << 32) | inode.u32(VERSION + 2);
        return new Inode.Chunks(inode.u32(FULL_PAGES), inode.u16(REMAINDER), version, body(inode));
    }

    private static Block body(Block inode) {
        return inode.slice(BODY, inode.size() - BODY);
    }
}
