package io.github.unrman.testdata.value;

/** The Oracle types, with their numbers in col$. */
public enum TypeKind {
    VARCHAR2(1, 0),
    NUMBER(2, 22),
    LONG(8, 0),
    DATE(12, 7),
    RAW(23, 0),
    LONG_RAW(24, 0),
    XMLTYPE(58, 2000),
    ROWID(69, 10),
    CHAR(96, 1),
    BINARY_FLOAT(100, 4),
    BINARY_DOUBLE(101, 8),
    REF(111, 50),
    CLOB(112, 4000),
    BLOB(113, 4000),
    BFILE(114, 530),
    JSON(119, 8200),
    OBJECT(121, 1),
    NESTED_TABLE(122, 16),
    VARRAY(123, 3752),
    VECTOR(127, 8200),
    TIMESTAMP(180, 11),
    TIMESTAMP_WITH_TIME_ZONE(181, 13),
    INTERVAL_YEAR_TO_MONTH(182, 5),
    INTERVAL_DAY_TO_SECOND(183, 11),
    UROWID(208, 4000),
    TIMESTAMP_WITH_LOCAL_TIME_ZONE(231, 11),
    BOOLEAN(252, 1);

    private final int code;
    private final int length;

    TypeKind(int code, int length) {
        this.code = code;
        this.length = length;
    }

    public int code() {
        return code;
    }

    int defaultLength() {
        return length;
    }

    public boolean isText() {
        return this == VARCHAR2 || this == CHAR || this == LONG || this == CLOB;
    }

    public boolean isLong() {
        return this == LONG || this == LONG_RAW;
    }
}
