package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The stored form of an index: plain fields, with the key and a checksum, so that no other bytes pass. */
public final class IndexEncoding {
    /** Changes whenever the same piece would be indexed differently. */
    private static final String VERSION = "unrman index 4";

    private interface Content<T> {
        T read(IndexReader in) throws IOException;
    }

    private IndexEncoding() {}

    public static byte[] encode(String key, PieceIndex index) {
        return encode(key, index, null);
    }

    public static byte[] encode(String key, SurveyedPiece piece) {
        return encode(key, piece.index(), piece.map());
    }

    /** What says that a file could not be surveyed. */
    public static byte[] noSurvey(String key) {
        return (VERSION + key).getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] encode(String key, PieceIndex index, @Nullable PieceMap map) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IndexWriter out = new IndexWriter(bytes);
        out.text(VERSION + key);
        out.index(index);
        if (map != null) {
            out.map(map);
        }
        byte[] body = bytes.toByteArray();
        return ByteBuffer.allocate(body.length + Integer.BYTES)
                .put(body)
                .putInt(checksum(body, body.length))
                .array();
    }

    /** The index, or null if the bytes are not what {@link #encode} wrote for this key. */
    public static @Nullable PieceIndex decode(String key, byte[] bytes) {
        return decode(key, bytes, IndexReader::index);
    }

    public static @Nullable SurveyedPiece decode(
            String key, byte[] bytes, StoredFile file, Seeking seeking, SeekCache cache) {
        return decode(key, bytes, in -> in.survey(file, seeking, cache));
    }

    private static <T> @Nullable T decode(String key, byte[] bytes, Content<T> content) {
        int length = bytes.length - Integer.BYTES;
        if (length < 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
            return null;
        }
        try {
            IndexReader in = new IndexReader(ByteBuffer.wrap(bytes, 0, length));
            return in.text().equals(VERSION + key) ? content.read(in) : null;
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
