package io.github.unrman.decoder.dictionary;

/** Where a dictionary row says that a segment's header is. The file number is relative. */
record SegmentAddress(int tablespace, int file, long block) {
    static SegmentAddress read(DictionaryRow row) {
        return new SegmentAddress(row.integer("TS#", 0), row.integer("FILE#", 0), row.number("BLOCK#", 0));
    }

    /** Whether the segment has not been created yet. */
    boolean isAbsent() {
        return file == 0 && block == 0;
    }
}
