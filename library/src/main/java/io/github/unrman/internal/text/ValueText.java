package io.github.unrman.internal.text;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;

/** Writes one column's values as text, without losing any digit. */
public interface ValueText {
    /** The value is not null. */
    void append(ColumnVector vector, int row, TextBuffer out);

    /** The same as a string, for code that is not on a fast path. */
    default String text(ColumnVector vector, int row) {
        TextBuffer text = new TextBuffer();
        append(vector, row, text);
        return text.toString();
    }

    /** True only if {@link #append} would copy each of these rows' bytes as they are. */
    default boolean copies(BytesVector vector, int rows) {
        return false;
    }

    static ValueText of(Column column) {
        return of(column, false);
    }

    /** For JSON, times have a T, and NaN and the infinities are in quotes. Nothing else is quoted or escaped. */
    static ValueText of(Column column, boolean json) {
        if (column.type() instanceof ColumnType.Timestamp) {
            return new TimestampText(column, json ? 'T' : ' ');
        }
        if (column.isNested()) {
            return new NestedText(column);
        }
        if (column.type() instanceof ColumnType.Geometry) {
            return GeometryText::append;
        }
        if (column.type() instanceof ColumnType.ListOf list) {
            return (vector, row, out) -> list((ListVector) vector, row, list.element(), json, out);
        }
        if (column.type() instanceof ColumnType.Decimal decimal) {
            int scale = decimal.scale();
            return decimal.fitsLong()
                    ? new DecimalText(scale)
                    : (vector, row, out) -> Digits.decimal(
                            ((WideDecimalVector) vector).high()[row],
                            ((WideDecimalVector) vector).low()[row],
                            scale,
                            out);
        }
        return switch ((Simple) column.type()) {
            case INT8, UINT8, INT64 -> new DecimalText(0);
            case FLOAT -> (vector, row, out) -> FloatText.append(bits(vector, row), true, json, out);
            case DOUBLE -> (vector, row, out) -> FloatText.append(bits(vector, row), false, json, out);
            case BOOLEAN -> (vector, row, out) -> out.putAscii(bits(vector, row) == 0 ? "false" : "true");
            case STRING, JSON -> new CopiedText();
            case BYTE_ARRAY -> (vector, row, out) -> hex((BytesVector) vector, row, out);
        };
    }

    /** Whether the values are free text, which numbers that are held as text are not. */
    static boolean isText(Column column) {
        return column.type() == Simple.STRING && !TypeMapping.isNumberAsText(column);
    }

    private static long bits(ColumnVector vector, int row) {
        return ((LongVector) vector).values()[row];
    }

    private static void hex(BytesVector bytes, int row, TextBuffer out) {
        int to = bytes.offsets()[row + 1];
        byte[] data = bytes.data();
        out.room(2 * (to - bytes.offsets()[row]));
        for (int at = bytes.offsets()[row]; at < to; at += 4) {
            long spread = (data[at] & 0xFFL)
                    | ((data[at + 1] & 0xFFL) << 16)
                    | ((data[at + 2] & 0xFFL) << 32)
                    | ((data[at + 3] & 0xFFL) << 48);
            long nibbles = ((spread >>> 4) | (spread << 8)) & 0x0F0F0F0F0F0F0F0FL;
            long letters = ((nibbles + 0x0606060606060606L) >>> 4) & 0x0101010101010101L;
            out.putWord(nibbles + 0x3030303030303030L + letters * ('A' - '9' - 1), 2 * Math.min(4, to - at));
        }
    }

    private static void list(ListVector lists, int row, Simple element, boolean json, TextBuffer out) {
        out.put('[');
        for (int at = lists.offsets()[row]; at < lists.offsets()[row + 1]; at++) {
            if (at > lists.offsets()[row]) {
                out.put(',');
            }
            if (element == Simple.FLOAT || element == Simple.DOUBLE) {
                FloatText.append(lists.elements()[at], element == Simple.FLOAT, json, out);
            } else {
                Digits.decimal(lists.elements()[at], 0, out);
            }
        }
        out.put(']');
    }
}
