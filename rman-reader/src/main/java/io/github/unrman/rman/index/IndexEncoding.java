package io.github.unrman.rman.index;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The stored form of an index: plain fields, with the key and a checksum, so that no other bytes pass. */
public final class IndexEncoding {
    /** Changes whenever the same piece would be indexed differently. */
    private static final String VERSION = "unrman index 2";

    private IndexEncoding() {}

    public static byte[] encode(String key, PieceIndex index) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IndexWriter out = new IndexWriter(bytes);
        out.text(VERSION + key);
        out.index(index);
        byte[] body = bytes.toByteArray();
        return ByteBuffer.allocate(body.length + Integer.BYTES)
                .put(body)
                .putInt(checksum(body, body.length))
                .array();
    }

    /** The index, or null if the bytes are not what {@link #encode} wrote for this key. */
    public static @Nullable PieceIndex decode(String key, byte[] bytes) {
        int length = bytes.length - Integer.BYTES;
        if (length < 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
            return null;
        }
        try {
            IndexReader in = new IndexReader(ByteBuffer.wrap(bytes, 0, length));
            return in.text().equals(VERSION + key) ? in.index() : null;
        } catch (IOException | RuntimeException e) {
            return null;
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
