package io.github.unrman.internal.filter;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;

/** The kinds of columns that can be compared among themselves, each with the literal that it takes. */
enum TypeFamily {
    NUMBER("a number"),
    FLOATING("a number"),
    TEXT("text in single quotes"),
    TIME("a literal with no zone, such as DATE '2026-03-31' or TIMESTAMP '2026-03-31 23:00:00'"),
    INSTANT("a literal with a zone, such as TIMESTAMP '2026-03-31 23:00:00 +02:00'"),
    BOOLEAN("TRUE or FALSE"),
    LONG_TEXT("only LIKE and IS NULL"),
    OTHER("only IS NULL");

    private final String takes;

    TypeFamily(String takes) {
        this.takes = takes;
    }

    static TypeFamily of(Column column) {
        if (column.type() instanceof ColumnType.Timestamp time) {
            return time.utc() ? INSTANT : TIME;
        }
        if (column.type() == Simple.BYTE_ARRAY) {
            return OTHER;
        }
        return switch (column.oracleType().kind()) {
            case NUMBER, FLOAT -> NUMBER;
            case BINARY_FLOAT, BINARY_DOUBLE -> FLOATING;
            case VARCHAR2, CHAR, NVARCHAR2, NCHAR -> TEXT;
            case CLOB, NCLOB, LONG -> LONG_TEXT;
            case BOOLEAN -> BOOLEAN;
            case DATE, TIMESTAMP -> TIME;
            case TIMESTAMP_WITH_TIME_ZONE -> INSTANT;
            default -> OTHER;
        };
    }

    /** Oracle pads the shorter text with blanks only if both are of a fixed length, as literals are. */
    static boolean padded(Column column) {
        return column.oracleType().kind() == OracleType.Kind.CHAR
                || column.oracleType().kind() == OracleType.Kind.NCHAR;
    }

    /** Whether a coarser unit has cut digits off its values. */
    static boolean cut(Column column) {
        return column.type() instanceof ColumnType.Timestamp time
                && TypeMapping.of(column.oracleType(), null) instanceof ColumnType.Timestamp whole
                && time.unit().perSecond() < whole.unit().perSecond();
    }

    static String describe(Column column) {
        boolean changed = !column.type().equals(TypeMapping.of(column.oracleType(), null));
        return Identifiers.quote(column.name()) + " (" + column.oracleType()
                + (changed ? ", read as " + column.type() : "") + ")";
    }

    static Refusal mismatch(Column column, Object other) {
        return Refusal.usage("the query compares " + describe(column) + " with " + other + "; that column takes "
                + of(column).takes);
    }
}
