package io.github.unrman.parquet;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import org.apache.parquet.format.Encoding;

/**
 * Values of one type with no nulls between them: those of a page, or a dictionary's entries. Where a method takes
 * other values, they are of the same class.
 */
abstract class PageValues {
    int count;

    /** Holds values of this type, or the elements of this list type. */
    static PageValues of(ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return of(list.element());
        }
        if (type instanceof ColumnType.Decimal decimal) {
            int width = FileSchema.decimalWidth(decimal.precision());
            return decimal.fitsLong() ? new ShortDecimalValues(width) : new DecimalValues(width);
        }
        if (!(type instanceof Simple simple)) {
            return new IntegerValues(Long.BYTES);
        }
        return switch (simple) {
            case INT8, UINT8 -> new IntegerValues(Integer.BYTES);
            case INT64 -> new IntegerValues(Long.BYTES);
            case FLOAT -> new FloatValues(Float.BYTES);
            case DOUBLE -> new FloatValues(Double.BYTES);
            case BOOLEAN -> new BooleanValues();
            case STRING, JSON -> new BinaryValues(true);
            case BYTE_ARRAY -> new BinaryValues(false);
        };
    }

    static int grown(int capacity, int needed) {
        return Math.max(needed, capacity + capacity / 2);
    }

    /** Adds the rows that are not null. */
    abstract void add(Slice slice);

    abstract void addOne(PageValues other, int index);

    /** Keeps only the first values. */
    void truncate(int kept) {
        count = kept;
    }

    /** The memory that the values take. */
    abstract int byteSize();

    /** Gives each value of the range a key, from the start of {@code keys}. Equal values get equal keys. */
    abstract void keys(int from, int to, long[] keys);

    /** Whether each value of the range equals the entry that its key led to. */
    abstract boolean matches(int from, int to, char[] ids, PageValues entries);

    abstract void writePlain(ByteSink out);

    /** Writes the values in the best encoding that needs no dictionary and that all common readers know. */
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        writePlain(out);
        return Encoding.PLAIN;
    }

    /** How many of the values are NaN. */
    int nanCount() {
        return 0;
    }

    /** The least and greatest of one or more values. */
    abstract Bounds bounds();
}
