package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.StoredValues;
import io.github.unrman.model.RowId;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * The current row of a {@link DictionaryQuery}. A column that this release does not have is NULL. A value that is malformed, or
 * NULL where it is needed, throws {@link IllegalArgumentException}.
 */
final class DictionaryRow {
    private final String table;
    private final Map<String, Integer> positions;
    private final Cells cells;
    private final IntToLongFunction blockScns;
    private int row = -1;

    DictionaryRow(String table, Map<String, Integer> positions, Cells cells, IntToLongFunction blockScns) {
        this.blockScns = blockScns;
        this.table = table;
        this.positions = positions;
        this.cells = cells;
    }

    boolean next() {
        return ++row < cells.rows();
    }

    RowVersion version() {
        int block = RowId.rdba(cells.addresses()[row]);
        // A local, so that the version does not keep the cells alive.
        IntToLongFunction scns = blockScns;
        return new RowVersion(cells.doubts(row), () -> scns.applyAsLong(block));
    }

    boolean isNull(String column) {
        return Span.length(span(column)) <= 0;
    }

    long number(String column) {
        long span = required(column);
        return StoredValues.integer(cells.data(), Span.offset(span), Span.length(span));
    }

    long number(String column, long ifNull) {
        return isNull(column) ? ifNull : number(column);
    }

    /** For a field that only informs, and so never refuses: a fraction is cut off, and anything else is the fallback. */
    long numberOr(String column, long fallback) {
        try {
            return decimal(column).longValue();
        } catch (IllegalArgumentException e) {
            return fallback;
        }
    }

    BigDecimal decimal(String column) {
        long span = required(column);
        return StoredValues.number(cells.data(), Span.offset(span), Span.length(span));
    }

    int integer(String column) {
        return (int) number(column);
    }

    int integer(String column, int ifNull) {
        return (int) number(column, ifNull);
    }

    /** The low 64 bits of a set of flags, which may be wider. NULL has none set. */
    long flags(String column) {
        long span = span(column);
        if (Span.length(span) <= 0) {
            return 0;
        }
        int exponentOfLargestLong = 0xC9;
        return (cells.data()[Span.offset(span)] & 0xFF) <= exponentOfLargestLong
                ? number(column)
                : decimal(column).toBigInteger().longValue();
    }

    long scn(String wrap, String base) {
        return number(wrap, 0) << 32 | number(base, 0);
    }

    LocalDateTime date(String column) {
        long span = required(column);
        return StoredValues.date(cells.data(), Span.offset(span), Span.length(span));
    }

    byte[] bytes(String column) {
        long span = required(column);
        return Arrays.copyOfRange(cells.data(), Span.offset(span), Span.offset(span) + Span.length(span));
    }

    /** Text with one character for each stored byte, since the character set is itself found in the dictionary. */
    String rawText(String column) {
        long span = required(column);
        return new String(cells.data(), Span.offset(span), Span.length(span), StandardCharsets.ISO_8859_1);
    }

    String describe() {
        return table + " row " + RowId.text(cells.dataObjectIds()[row], cells.addresses()[row]);
    }

    private long required(String column) {
        long span = span(column);
        if (Span.length(span) <= 0) {
            throw new IllegalArgumentException("its column " + column + " is NULL");
        }
        return span;
    }

    private long span(String column) {
        Integer position = positions.get(column);
        if (position == null) {
            throw new IllegalStateException(column + " was not asked of " + table);
        }
        return position < 0 ? Span.NULL : cells.column(position)[row];
    }
}
