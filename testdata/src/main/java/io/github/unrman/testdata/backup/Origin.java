package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The database that a file comes from, as the first fields of every kind of file header give it. */
record Origin(BlockFormat format, int compatible, int dbid, String name) {
    private static final int SOFTWARE_VERSION = 20;
    private static final int COMPATIBLE = 24;
    private static final int DBID = 28;
    private static final int NAME = 32;
    private static final int NAME_BYTES = 8;
    private static final int BLOCK_SIZE = 48;
    private static final int FILE_TYPE = 54;
    private static final int TAG = 64;
    private static final int TAG_BYTES = 32;

    static Origin of(ByteBuffer header) {
        return new Origin(
                new BlockFormat(header.capacity(), header.order()),
                header.getInt(COMPATIBLE),
                header.getInt(DBID),
                StandardCharsets.ISO_8859_1
                        .decode(header.slice(NAME, NAME_BYTES))
                        .toString());
    }

    Origin withBlockSize(int size) {
        return new Origin(new BlockFormat(size, format.order()), compatible, dbid, name);
    }

    void describeIn(ByteBuffer header, int fileType) {
        header.putInt(SOFTWARE_VERSION, compatible)
                .putInt(COMPATIBLE, compatible)
                .putInt(DBID, dbid)
                .put(NAME, name.getBytes(StandardCharsets.ISO_8859_1))
                .putInt(BLOCK_SIZE, format.size())
                .putShort(FILE_TYPE, (short) fileType);
    }

    static void putTag(ByteBuffer header, String tag) {
        header.put(TAG, Arrays.copyOf(tag.getBytes(StandardCharsets.UTF_8), TAG_BYTES));
    }
}
