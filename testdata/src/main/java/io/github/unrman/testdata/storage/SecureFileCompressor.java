package io.github.unrman.testdata.storage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** COMPRESS MEDIUM: a short LOB is one zlib stream, and a long one groups of them. Real units and groups are larger. */
final class SecureFileCompressor {
    static final int LONGEST_STREAM = 100_000;

    private static final int UNIT_BYTES = 66_495;
    private static final int UNITS_PER_GROUP = 4;
    private static final int HEADER_BYTES = 165;

    private SecureFileCompressor() {}

    /** Each part starts in a new block. */
    static List<byte[]> compress(long length, InputStream content) throws IOException {
        if (length <= LONGEST_STREAM) {
            return List.of(deflate(content.readAllBytes()));
        }
        List<byte[]> groups = new ArrayList<>();
        for (long done = 0; done < length; done += UNIT_BYTES * UNITS_PER_GROUP) {
            groups.add(group(content.readNBytes(UNIT_BYTES * UNITS_PER_GROUP)));
        }
        return groups;
    }

    private static byte[] group(byte[] data) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).position(29);
        ByteArrayOutputStream units = new ByteArrayOutputStream();
        int count = 0;
        for (int from = 0; from < data.length; from += UNIT_BYTES, count++) {
            byte[] unit = Arrays.copyOfRange(data, from, Math.min(data.length, from + UNIT_BYTES));
            byte[] stream = deflate(unit);
            header.putInt(unit.length).putInt(stream.length);
            units.writeBytes(stream);
        }
        header.position(0).putInt(0xDEADBEEF).put((byte) 1).putLong(data.length).putLong(HEADER_BYTES + units.size());
        header.putShort((short) count).putShort((short) HEADER_BYTES).putInt(9999);
        return ByteBuffer.allocate(HEADER_BYTES + units.size())
                .put(header.array())
                .put(units.toByteArray())
                .array();
    }

    private static byte[] deflate(byte[] data) throws IOException {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(stream)) {
            out.write(data);
        }
        return stream.toByteArray();
    }
}
