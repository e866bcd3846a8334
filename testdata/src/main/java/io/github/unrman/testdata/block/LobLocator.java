package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;

/**
 * The 20 bytes that start the value of a LOB column.
 *
 * @param type {@link #BLOB}, {@link #CLOB} or {@link #NCLOB}
 * @param wide whether the content is UTF-16
 * @param modern whether it starts as in releases after 11.2
 */
public record LobLocator(int type, boolean wide, boolean littleEndian, boolean secureFile, boolean modern) {
    public static final int BLOB = 0x01;
    public static final int CLOB = 0x02;
    public static final int NCLOB = 0x04;

    /** The ten bytes of a LOB id. */
    public static byte[] id(long serial) {
        return ByteBuffer.allocate(10)
                .putShort((short) 0)
                .putLong(1L << 48 | serial)
                .array();
    }

    /** The whole value. An empty {@code inode} means that it is kept in the LOB index. */
    public byte[] with(byte[] id, byte[] inode) {
        return ByteBuffer.allocate(10 + id.length + inode.length)
                .putShort((short) (modern ? 0x70 : 0x54))
                .putShort((short) 1)
                .put((byte) type)
                .put((byte) (inode.length == 0 ? 0x08 : 0x0C))
                .put((byte) (wide ? 0x80 : 0))
                .put((byte) ((secureFile ? 0x80 : 0) | (littleEndian ? 0x40 : 0)))
                .putShort((short) (wide ? 2 : 1))
                .put(id)
                .put(inode)
                .array();
    }
}
