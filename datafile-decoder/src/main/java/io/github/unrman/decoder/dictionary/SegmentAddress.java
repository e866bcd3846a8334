package io.github.unrman.decoder.dictionary;

import org.jspecify.annotations.Nullable;

/** Where a dictionary row says that a segment's header is. The file number is relative. */
record SegmentAddress(int tablespace, int file, long block) {
    private static final int FIRST_BIGFILE_NUMBER = 1024;

    static SegmentAddress read(DictionaryRow row) {
        // seg$ numbers a bigfile 1024, where other tables may say 0.
        int file = row.integer("FILE#", 0);
        return new SegmentAddress(
                row.integer("TS#", 0), file >= FIRST_BIGFILE_NUMBER ? 0 : file, row.number("BLOCK#", 0));
    }

    /** Whether the segment has not been created yet. */
    boolean isAbsent() {
        return file == 0 && block == 0;
    }

    // A record's own equals and hashCode are generated on first use, which costs a tenth of a small job.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SegmentAddress address
                && tablespace == address.tablespace
                && file == address.file
                && block == address.block;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(block) * 1031 + file * 31 + tablespace;
    }
}
