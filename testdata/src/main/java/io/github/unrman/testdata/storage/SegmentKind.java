package io.github.unrman.testdata.storage;

/** What a segment holds. */
public enum SegmentKind {
    TABLE(1, 5),
    CLUSTER(1, 5),
    INDEX(2, 6),
    LOB(3, 8);

    private final int headerCode;
    private final int dictionaryCode;

    SegmentKind(int headerCode, int dictionaryCode) {
        this.headerCode = headerCode;
        this.dictionaryCode = dictionaryCode;
    }

    int headerCode() {
        return headerCode;
    }

    /** The value of seg$.type#. */
    public int dictionaryCode() {
        return dictionaryCode;
    }

    int bitsPerBlock() {
        return headerCode == 1 ? 4 : 2;
    }
}
