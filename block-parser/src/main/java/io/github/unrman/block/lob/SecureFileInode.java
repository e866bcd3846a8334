package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.Extent;
import java.util.ArrayList;
import java.util.List;

/** The inode of a SecureFile: a length and a version, each as wide as it needs, then the data or its extents. */
final class SecureFileInode {
    private static final int FORM = 2;
    private static final int TRANSFORMS = 3;
    private static final int REST_SIZE = 4;
    private static final int MAP_AND_LENGTH_WIDTH = 6;
    private static final int VERSION_WIDTH = 7;
    private static final int LENGTH = 8;

    private static final int WITH_DATA = 0x48;
    private static final int WITH_MAP = 0x40;
    private static final int PLAIN = 0x90;
    private static final int WIDTH_BITS = 0x03;
    private static final int MAP_IN_ROW = 0x20;
    private static final int MAP_IN_HEADER_BLOCK = 0x40;
    private static final int TWO_BYTE_COUNT = 0x20;

    private SecureFileInode() {}

    static Inode read(Block inode) {
        int map = inode.u8(MAP_AND_LENGTH_WIDTH) & ~WIDTH_BITS;
        UnreadableLob.requireKnown(
                inode.u8(TRANSFORMS) == PLAIN && (inode.u8(VERSION_WIDTH) & ~WIDTH_BITS) == 0,
                "a SecureFile that may be compressed, encrypted or deduplicated");
        UnreadableLob.requireKnown(
                map != MAP_IN_HEADER_BLOCK, "a SecureFile whose extents are listed in a LOB header block");
        UnreadableLob.requireKnown(
                inode.u16(REST_SIZE) == inode.size() - REST_SIZE - 2,
                "a SecureFile whose inode is not of its stated size");
        int lengthEnd = LENGTH + (inode.u8(MAP_AND_LENGTH_WIDTH) & WIDTH_BITS) + 1;
        long length = 0;
        for (int at = LENGTH; at < lengthEnd; at++) {
            length = (length << 8) | inode.u8(at);
        }
        int bodyStart = lengthEnd + inode.u8(VERSION_WIDTH) + 1;
        Block body = inode.slice(bodyStart, inode.size() - bodyStart);
        int form = inode.u8(FORM);
        // An empty LOB that is stored out of the row announces extents, but has not even their count.
        if ((map == 0 && form == WITH_DATA) || (form == WITH_MAP && length == 0)) {
            UnreadableLob.requireKnown(
                    length == body.size(), "a SecureFile whose data in the row is not of its stated length");
            return new Inode.InRow(body);
        }
        UnreadableLob.requireKnown(form == WITH_MAP && map == MAP_IN_ROW, "a SecureFile with other inode flags");
        return new Inode.Extents(length, extents(body));
    }

    /** A count less one; then for each extent a flag, an address and a count of blocks. */
    private static List<Extent> extents(Block map) {
        List<Extent> extents = new ArrayList<>();
        int at = 1;
        while (extents.size() <= map.u8(0)) {
            int flags = map.u8(at) & 0xF0;
            UnreadableLob.requireKnown((flags & ~TWO_BYTE_COUNT) == 0, "a SecureFile with other extent flags");
            extents.add(new Extent(map.i32(at + 1), flags == 0 ? map.u8(at + 5) : map.u16(at + 5)));
            at += flags == 0 ? 6 : 7;
        }
        UnreadableLob.requireKnown(at == map.size(), "a SecureFile with more than extents in its map");
        return extents;
    }
}
