package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.Extent;
import java.util.ArrayList;
import java.util.List;

/**
 * The inode of a SecureFile: flags, the sizes of its sections, a section on compression if the column has it, and one
 * with a length, a version, and the data or its addresses. Source: the 34 real values in the tests of
 * github.com/averemee-si/ojdbc-types.
 */
final class SecureFileInode {
    private static final int SECTIONS = 3;
    private static final int REQUIRED_SECTIONS = 0x90;
    private static final int MORE_FLAGS = 0x40;
    private static final int HAS_COMPRESSION = 0x02;

    // In the section on compression.
    private static final int STORED_WIDTH = 2;
    private static final int STORED_LENGTH = 3;

    // In the last section.
    private static final int VERSION_WIDTH = 1;
    private static final int LENGTH = 2;
    private static final int WIDTH_BITS = 0x03;
    private static final int DATA_FOLLOWS = 0x00;
    private static final int COMPRESSED = 0x10;
    private static final int EXTENTS_FOLLOW = 0x20;
    private static final int HEADER_BLOCK_FOLLOWS = 0x40;
    private static final int TWO_BYTE_COUNT = 0x20;

    private SecureFileInode() {}

    static Inode read(Block inode) {
        int sections = inode.u8(SECTIONS);
        UnreadableLob.requireKnown(
                (sections & ~(MORE_FLAGS | HAS_COMPRESSION)) == REQUIRED_SECTIONS,
                "a SecureFile that may be encrypted or deduplicated");
        int sizes = SECTIONS + ((sections & MORE_FLAGS) == 0 ? 1 : 2);
        boolean hasCompression = (sections & HAS_COMPRESSION) != 0;
        int lastSize = sizes + (hasCompression ? 2 : 0);
        Block compression = inode.slice(lastSize + 2, hasCompression ? inode.u16(sizes) : 0);
        int last = lastSize + 2 + compression.size();
        UnreadableLob.requireKnown(
                last + inode.u16(lastSize) == inode.size(), "a SecureFile whose inode is not of its stated size");
        return content(inode.slice(last, inode.size() - last), compression);
    }

    private static Inode content(Block section, Block compression) {
        int form = section.u8(0) & ~WIDTH_BITS;
        long length = number(section, LENGTH, width(section.u8(0)));
        int start = LENGTH + width(section.u8(0)) + (section.u8(VERSION_WIDTH) & 0x0F) + 1;
        Block body = section.slice(start, section.size() - start);
        boolean compressed = (form & COMPRESSED) != 0;
        long stored = compressed ? number(compression, STORED_LENGTH, width(compression.u8(STORED_WIDTH))) : length;
        // An empty LOB that is stored out of the row announces extents, but has not even their count.
        Inode place = switch (stored == 0 ? DATA_FOLLOWS : form & ~COMPRESSED) {
            case DATA_FOLLOWS ->
                inRow(stored == 0 && form != DATA_FOLLOWS ? body.slice(0, 0) : body, compressed, stored);
            case EXTENTS_FOLLOW -> new Inode.Extents(stored, extents(body, compressed));
            case HEADER_BLOCK_FOLLOWS -> {
                UnreadableLob.requireKnown(body.size() == Integer.BYTES, "a SecureFile with more than a header block");
                yield new Inode.HeaderBlock(stored, body.i32(0));
            }
            default -> throw UnreadableLob.unknown("a SecureFile with other inode flags");
        };
        return compressed ? new Inode.Compressed(length, place) : place;
    }

    /** Compressed data has its length once more before it. */
    private static Inode inRow(Block body, boolean compressed, long stored) {
        Block data = compressed ? body.slice(2, body.size() - 2) : body;
        UnreadableLob.requireKnown(
                stored == data.size(), "a SecureFile whose data in the row is not of its stated length");
        return new Inode.InRow(data);
    }

    /** A count less one; then for each extent a flag, an address, a count of blocks, and if compressed a length. */
    private static List<Extent> extents(Block map, boolean compressed) {
        List<Extent> extents = new ArrayList<>();
        int at = 1;
        while (extents.size() <= map.u8(0)) {
            int flags = map.u8(at);
            UnreadableLob.requireKnown((flags & 0xF0 & ~TWO_BYTE_COUNT) == 0, "a SecureFile with other extent flags");
            int countWidth = (flags & TWO_BYTE_COUNT) == 0 ? 1 : 2;
            extents.add(new Extent(map.i32(at + 1), number(map, at + 5, countWidth)));
            at += 5 + countWidth + (compressed ? width(flags) : 0);
        }
        UnreadableLob.requireKnown(at == map.size(), "a SecureFile with more than extents in its map");
        return extents;
    }

    private static int width(int flags) {
        return (flags & WIDTH_BITS) + 1;
    }

    private static long number(Block bytes, int at, int width) {
        long number = 0;
        for (int i = 0; i < width; i++) {
            number = number << 8 | bytes.u8(at + i);
        }
        return number;
    }
}
