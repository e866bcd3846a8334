package io.github.unrman.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** The type of an exported column. Its text is the Parquet type. */
public sealed interface ColumnType extends Serializable {
    /** A struct's fields, or an array's element. Any other type has none. */
    default List<Column> members() {
        return List.of();
    }

    /** The types without parameters. */
    enum Simple implements ColumnType {
        /** Only as the element of a list. */
        INT8,
        /** Only as the element of a list. */
        UINT8,
        INT64,
        FLOAT,
        DOUBLE,
        BOOLEAN,
        STRING,
        JSON,
        BYTE_ARRAY
    }

    /** A decimal of at most 38 digits. */
    record Decimal(int precision, int scale) implements ColumnType {
        public static final int MAX_PRECISION = 38;
        public static final int MAX_LONG_PRECISION = 18;

        public boolean fitsLong() {
            return precision <= MAX_LONG_PRECISION;
        }

        @Override
        public String toString() {
            return "DECIMAL(" + precision + "," + scale + ")";
        }
    }

    /**
     * An instant if {@code utc}, and otherwise calendar fields counted as if they were UTC.
     *
     * @param exact whether a value with digits finer than the unit is bad, even where the user chose that unit
     */
    record Timestamp(TimestampUnit unit, boolean utc, boolean exact) implements ColumnType {
        public Timestamp(TimestampUnit unit, boolean utc) {
            this(unit, utc, false);
        }

        @Override
        public String toString() {
            return "TIMESTAMP(" + unit + (utc ? ", UTC)" : ")");
        }
    }

    /** An object. {@code Values.get} gives it as a map, and {@code Parts} as vectors. */
    record Struct(List<Column> members) implements ColumnType {
        @Override
        public String toString() {
            return members.stream()
                    .map(field -> field.name() + " " + field.type())
                    .collect(Collectors.joining(", ", "STRUCT<", ">"));
        }
    }

    /** A collection, whose elements may be null. {@code Values.get} gives it as a list, and {@code Parts} as vectors. */
    record Array(Column element) implements ColumnType {
        @Override
        public List<Column> members() {
            return List.of(element);
        }

        @Override
        public String toString() {
            return "LIST<" + element.type() + ">";
        }
    }

    /**
     * Little-endian ISO WKB.
     *
     * @param srid the coordinate system of all values, as Oracle numbers it, or 0 for none
     */
    record Geometry(int srid) implements ColumnType {
        @Override
        public String toString() {
            return srid == 0 ? "GEOMETRY" : "GEOMETRY(" + srid + ")";
        }
    }

    /** A list of numbers, none of them null. */
    record ListOf(Simple element) implements ColumnType {
        @Override
        public String toString() {
            return "LIST<" + element + ">";
        }
    }
}
