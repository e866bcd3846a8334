package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import org.jspecify.annotations.Nullable;

/**
 * What a row stores for a LOB: twenty bytes that name it, and mostly an inode with its data or its addresses. Source:
 * real values of 11.2 and later.
 *
 * @param bytes the column's value, big-endian
 */
public record LobLocator(Block bytes) {
    public static final int SIZE = 20;

    private static final int HEAD = 0x0054_0001;
    private static final int NEWER_HEAD = 0x0070_0001;
    private static final int KIND = 4;
    private static final int STATE = 5;
    private static final int TEXT = 6;
    private static final int STORAGE = 7;
    private static final int ID = 10;

    private static final int CLOB = 0x02;
    private static final int NCLOB = 0x04;
    private static final int HAS_INODE = 0x04;
    private static final int VARYING_WIDTH = 0x80;
    private static final int SECURE_FILE = 0x80;
    private static final int LITTLE_ENDIAN = 0x40;

    public static LobLocator of(byte[] data, int offset, int length) {
        return new LobLocator(new Block(data, offset, length, true));
    }

    /** Whether the bytes start as a locator does. The other methods require it. */
    public boolean isLocator() {
        return bytes.size() >= SIZE && (bytes.i32(0) == HEAD || bytes.i32(0) == NEWER_HEAD);
    }

    public boolean isText() {
        return (bytes.u8(KIND) & (CLOB | NCLOB)) != 0;
    }

    public boolean isNational() {
        return (bytes.u8(KIND) & NCLOB) != 0;
    }

    public boolean isUtf16() {
        return isNational() || (bytes.u8(TEXT) & VARYING_WIDTH) != 0;
    }

    public boolean isLittleEndian() {
        return (bytes.u8(STORAGE) & LITTLE_ENDIAN) != 0;
    }

    public LobId id() {
        return LobId.read(bytes, ID);
    }

    /**
     * Reads the inode.
     *
     * @return null for a BasicFile that keeps it in the LOB index
     * @throws UnreadableLob if its layout is not known
     */
    public @Nullable Inode inode() {
        boolean secureFile = (bytes.u8(STORAGE) & SECURE_FILE) != 0;
        if ((bytes.u8(STATE) & HAS_INODE) == 0) {
            UnreadableLob.requireKnown(!secureFile && bytes.size() == SIZE, "a LOB whose locator announces no inode");
            return null;
        }
        Block inode = bytes.slice(SIZE, bytes.size() - SIZE);
        try {
            UnreadableLob.requireKnown(inode.u16(0) == inode.size(), "a LOB whose inode is not of its stated size");
            return secureFile ? SecureFileInode.read(inode) : BasicFileInode.read(inode);
        } catch (MalformedBlock e) {
            throw new UnreadableLob("it is a LOB whose inode is cut short");
        }
    }

    /** The content, if it is within the locator, not compressed, and of a known layout. */
    public @Nullable Block contentInRow() {
        return knownInode() instanceof Inode.InRow inRow ? inRow.content() : null;
    }

    /** Whether the content, compressed or not, is within the locator. */
    public boolean isInRow() {
        Inode inode = knownInode();
        return (inode instanceof Inode.Compressed compressed ? compressed.stored() : inode) instanceof Inode.InRow;
    }

    private @Nullable Inode knownInode() {
        try {
            return isLocator() ? inode() : null;
        } catch (UnreadableLob e) {
            return null;
        }
    }
}
