package io.github.unrman.internal.text;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.CsvStyle;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import org.jspecify.annotations.Nullable;

/** Writes fields of CSV, on one thread. */
final class CsvFields {
    /** All that numbers and times are made of, but for letters and digits. */
    private static final String SIGNS_IN_VALUES = " -.:";

    private static final String HARMLESS = "0123456789 +-().,/";
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    /** Their full-width forms, which East Asian spreadsheets take alike, end in these bytes after EF BC. */
    private static final String WIDE_FORMULA_STARTS = "\u009D\u008B\u008D\u00A0";

    private final char delimiter;
    private final boolean verbatim;
    private final CsvStyle style;
    private final @Nullable DatePattern dates;
    private final TextBuffer scratch = new TextBuffer();
    private long guarded;

    CsvFields(char delimiter, boolean verbatim, CsvStyle style) {
        this.style = style;
        dates = style.dateFormat() == null ? null : new DatePattern(style.dateFormat());
        this.delimiter = delimiter;
        this.verbatim = verbatim;
    }

    ValueText of(Column column) {
        if (ValueText.isText(column) || column.type() == Simple.JSON) {
            return new FreeText();
        }
        boolean composed = column.isNested() || column.type() instanceof ColumnType.Geometry;
        ValueText plain = composed ? ValueText.of(column) : styled(column);
        boolean mayNeedQuotes = composed
                || style.decimalSeparator() == delimiter
                || (dates != null && column.type() instanceof ColumnType.Timestamp)
                || column.type() instanceof ColumnType.ListOf
                || column.type() == Simple.BYTE_ARRAY
                || SIGNS_IN_VALUES.indexOf(delimiter) >= 0;
        if (!mayNeedQuotes) {
            return plain;
        }
        return (vector, row, out) -> {
            scratch.moveTo(0);
            plain.append(vector, row, scratch);
            field(scratch.data(), 0, scratch.end(), false, false, out);
        };
    }

    private final class FreeText implements ValueText {
        @Override
        public void append(ColumnVector vector, int row, TextBuffer out) {
            BytesVector text = (BytesVector) vector;
            CsvFields.this.text(text.data(), text.offsets()[row], text.offsets()[row + 1], out);
        }

        @Override
        public boolean copies(BytesVector vector, int rows) {
            byte[] text = vector.data();
            int[] offsets = vector.offsets();
            if (style.quoteText() || !TextBuffer.isPlain(text, offsets[rows], delimiter)) {
                return false;
            }
            int filled = rows - vector.nullCount();
            int[] present = filled == rows ? null : vector.presentRows(rows);
            for (int i = 0; i < filled; i++) {
                int row = present == null ? i : present[i];
                if (offsets[row] == offsets[row + 1] || needsGuard(text, offsets[row], offsets[row + 1])) {
                    return false;
                }
            }
            return true;
        }
    }

    private boolean needsGuard(byte[] text, int from, int to) {
        return !verbatim && startsFormula(text, from, to);
    }

    void text(byte[] text, int from, int to, TextBuffer out) {
        field(text, from, to, needsGuard(text, from, to), style.quoteText(), out);
    }

    /** How many texts were kept from being formulas since the last call. */
    long takeGuarded() {
        long count = guarded;
        guarded = 0;
        return count;
    }

    private ValueText styled(Column column) {
        ValueText usual = ValueText.of(column);
        if (column.type() instanceof ColumnType.Timestamp time) {
            return dates == null ? usual : dates.of(time);
        } else if (column.type() == Simple.BOOLEAN) {
            String[] words = style.booleans().split("/", -1);
            return (vector, row, out) -> out.putAscii(words[((LongVector) vector).values()[row] == 0 ? 1 : 0]);
        } else if (style.decimalSeparator() == '.' || column.type() instanceof ColumnType.ListOf) {
            return usual;
        }
        return (vector, row, out) -> {
            int start = out.end();
            usual.append(vector, row, out);
            for (int at = start; at < out.end(); at++) {
                out.data()[at] = out.data()[at] == '.' ? (byte) style.decimalSeparator() : out.data()[at];
            }
        };
    }

    /** An empty value is quoted, which tells it from NULL. */
    private void field(byte[] text, int from, int to, boolean guard, boolean quoted, TextBuffer out) {
        if (!guard && !quoted && from < to && out.putIfPlain(text, from, to, delimiter)) {
            return;
        }
        out.put('"');
        if (guard) {
            out.put('\'');
            guarded++;
        }
        int start = from;
        for (int at = from; at < to; at++) {
            if (text[at] == '"') {
                out.put(text, start, at + 1);
                start = at;
            }
        }
        out.put(text, start, to);
        out.put('"');
    }

    /** Some spreadsheets drop leading blanks first. */
    private static boolean startsFormula(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] == ' ') {
            at++;
        }
        if (at == to || text[at] > '@') {
            return false;
        }
        return text[at] == (byte) 0xEF
                ? text[at + 1] == (byte) 0xBC && WIDE_FORMULA_STARTS.indexOf(text[at + 2] & 0xFF) >= 0
                : FORMULA_STARTS.indexOf(text[at]) >= 0 && !isHarmless(text, at, to);
    }

    /** Text such as a telephone number can call no function and name no cell. */
    private static boolean isHarmless(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (HARMLESS.indexOf(text[at]) < 0) {
                return false;
            }
        }
        return true;
    }
}
