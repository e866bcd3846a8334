package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import java.util.Comparator;

/**
 * A row of col$, as Oracle's dcore.bsq declares it. Its name is still raw text.
 *
 * @param number its place in {@code SELECT *} from 1, or 0 if it is not there
 * @param position its place in the stored row from 0, or -1 if it is not stored
 * @param internalNumber the number by which other dictionary tables know it
 */
record ColumnRow(
        String name,
        int number,
        int position,
        int internalNumber,
        OracleType type,
        boolean notNull,
        long property,
        int charsetId,
        RowVersion version) {
    static final String COLUMNS = "OBJ# COL# SEGCOL# INTCOL# NAME TYPE# LENGTH PRECISION# SCALE NULL$ PROPERTY"
            + " CHARSETID CHARSETFORM SPARE3";

    static final long ATTRIBUTE = 0x01;
    static final long COMPUTED = 0x10000;
    static final long VIRTUAL = 0x08 | COMPUTED;
    static final long HIDDEN = 0x20;
    static final long STORED_AS_LOB = 0x80;
    static final long SET_ID = 0x400;
    static final long BEING_DROPPED = 0x4000;
    static final long UNUSED = 0x8000;
    static final long NO_SALT = 0x20000000;
    static final long TYPE_ID = 0x2000000;
    static final long ENCRYPTED = 0x4000000 | NO_SALT;
    static final long ADDED_WITH_DEFAULT = 0x40000000;
    static final long INVISIBLE = 1L << 34;
    static final long GUARD = 1L << 39;

    /** The hidden column of an object table that stands for the whole row, and holds its null indicators. */
    static final String ROW_OBJECT = "SYS_NC_ROWINFO$";

    /** That of {@code SELECT *}, and then the invisible ones. */
    static final Comparator<ColumnRow> DECLARED_ORDER = Comparator.comparingInt(
                    (ColumnRow row) -> row.number > 0 ? row.number : Integer.MAX_VALUE)
            .thenComparingInt(ColumnRow::internalNumber);

    private static final long LENGTH_IN_CHARACTERS = 0x800000;
    private static final int NATIONAL_FORM = 2;

    static ColumnRow read(DictionaryRow row) {
        long property = row.flags("PROPERTY");
        int position = row.integer("SEGCOL#") - 1;
        if (position >= RowShape.MAX_WIDTH) {
            throw new IllegalArgumentException("its column is number " + position);
        }
        return new ColumnRow(
                row.rawText("NAME"),
                row.integer("COL#"),
                position,
                row.integer("INTCOL#"),
                type(row, (property & LENGTH_IN_CHARACTERS) != 0),
                row.number("NULL$") != 0,
                property,
                row.integer("CHARSETID", 0),
                row.version());
    }

    boolean has(long properties) {
        return (property & properties) != 0;
    }

    /** Whether a SELECT can name it. */
    boolean isSelectable() {
        // The attributes of an object table are its columns, and keep their names.
        boolean internal = (has(ATTRIBUTE) && has(HIDDEN) && name.startsWith("SYS_")) || name.equals(ROW_OBJECT);
        return !has(UNUSED) && !internal && (!has(HIDDEN) || has(INVISIBLE) || isHiddenData());
    }

    /**
     * Whether Oracle added it for a feature such as ROW ARCHIVAL or temporal validity, and keeps users' data in it. The
     * columns that only serve Oracle are all named SYS_.
     */
    private boolean isHiddenData() {
        return position >= 0 && !has(GUARD) && !name.startsWith("SYS_");
    }

    /** Whether it identifies a nested table or an object. Oracle makes its unique key. */
    boolean isIdOfOracle() {
        return has(SET_ID) || name.equals("SYS_NC_OID$");
    }

    boolean isVirtual() {
        // An object or nested table may have no column of its own, and yet be stored.
        return position < 0 && has(type.kind() == Kind.OBJECT ? COMPUTED : VIRTUAL);
    }

    /** Whether the row holds a LOB locator. A BFILE's locator is its value. */
    boolean isLob() {
        return position >= 0
                && switch (type.kind()) {
                    case CLOB, NCLOB, BLOB, JSON, VECTOR -> true;
                    case BFILE -> false;
                    default -> has(STORED_AS_LOB);
                };
    }

    private static OracleType type(DictionaryRow row, boolean inCharacters) {
        boolean national = row.integer("CHARSETFORM", 0) == NATIONAL_FORM;
        int precision = row.integer("PRECISION#", OracleType.UNSPECIFIED);
        int scale = row.integer("SCALE", OracleType.UNSPECIFIED);
        int bytes = row.integer("LENGTH");
        int length = inCharacters ? row.integer("SPARE3", bytes) : bytes;
        boolean binaryPrecision = precision != OracleType.UNSPECIFIED && scale == OracleType.UNSPECIFIED;
        return switch (row.integer("TYPE#")) {
            case 1 -> OracleType.sized(national ? Kind.NVARCHAR2 : Kind.VARCHAR2, length, inCharacters);
            case 96 -> OracleType.sized(national ? Kind.NCHAR : Kind.CHAR, length, inCharacters);
            case 2 -> OracleType.of(binaryPrecision ? Kind.FLOAT : Kind.NUMBER, precision, scale);
            case 8 -> OracleType.of(Kind.LONG);
            case 12 -> OracleType.of(Kind.DATE);
            case 23 -> OracleType.sized(Kind.RAW, bytes, false);
            case 24 -> OracleType.of(Kind.LONG_RAW);
            case 69 -> OracleType.of(Kind.ROWID);
            case 100 -> OracleType.of(Kind.BINARY_FLOAT);
            case 101 -> OracleType.of(Kind.BINARY_DOUBLE);
            case 112 -> OracleType.of(national ? Kind.NCLOB : Kind.CLOB);
            case 113 -> OracleType.of(Kind.BLOB);
            case 114 -> OracleType.of(Kind.BFILE);
            case 119 -> OracleType.of(Kind.JSON);
            case 127 -> OracleType.of(Kind.VECTOR);
            case 180 -> OracleType.of(Kind.TIMESTAMP, OracleType.UNSPECIFIED, scale);
            case 181 -> OracleType.of(Kind.TIMESTAMP_WITH_TIME_ZONE, OracleType.UNSPECIFIED, scale);
            case 231 -> OracleType.of(Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE, OracleType.UNSPECIFIED, scale);
            case 182 -> OracleType.of(Kind.INTERVAL_YEAR_TO_MONTH, precision, OracleType.UNSPECIFIED);
            case 183 -> OracleType.of(Kind.INTERVAL_DAY_TO_SECOND, precision, scale);
            case 208 -> OracleType.sized(Kind.UROWID, bytes, false);
            case 252 -> OracleType.of(Kind.BOOLEAN);
            default -> OracleType.of(Kind.OBJECT);
        };
    }
}
