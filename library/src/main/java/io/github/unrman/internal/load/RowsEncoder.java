package io.github.unrman.internal.load;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.text.BatchValues;
import io.github.unrman.internal.text.CopyText;
import io.github.unrman.internal.text.Lines;
import io.github.unrman.live.load.Dialect;
import io.github.unrman.live.load.TargetColumn;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks one worker's rows against the target's columns, and puts them into the form that its dialect takes. */
final class RowsEncoder implements OutputFormat.Encoder<Dialect.Rows> {
    /** About what an object takes beyond its content. */
    private static final int OBJECT_BYTES = 64;

    private final List<ValueFit> fits;
    private final OutputFormat.@Nullable Encoder<Lines> copyText;
    private List<@Nullable Object[]> values = new ArrayList<>();
    private long valueBytes;

    RowsEncoder(List<Column> columns, List<TargetColumn> target, Dialect dialect) {
        fits = IntStream.range(0, columns.size())
                .mapToObj(column -> new ValueFit(columns.get(column), target.get(column), dialect.takesCopyText()))
                .toList();
        copyText = dialect.takesCopyText() ? CopyText.encoder(columns, target) : null;
    }

    @Override
    public void add(ColumnBatch batch) {
        for (int column = 0; column < fits.size(); column++) {
            fits.get(column).check(batch, column);
        }
        if (copyText != null) {
            copyText.add(batch);
            return;
        }
        for (int row = 0; row < batch.rowCount(); row++) {
            @Nullable Object[] cells = new Object[fits.size()];
            for (int column = 0; column < cells.length; column++) {
                Object value = BatchValues.get(batch, column, row);
                cells[column] = value;
                valueBytes += OBJECT_BYTES + contentBytes(value);
            }
            values.add(cells);
        }
    }

    @Override
    public long size() {
        return copyText != null ? copyText.size() : valueBytes;
    }

    @Override
    public Dialect.Rows finish() {
        if (copyText != null) {
            Lines lines = copyText.finish();
            return new Dialect.Rows(lines.chunks(), List.of(), lines.bytes());
        }
        Dialect.Rows rows = new Dialect.Rows(List.of(), values, valueBytes);
        values = new ArrayList<>();
        valueBytes = 0;
        return rows;
    }

    private static long contentBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return (long) Character.BYTES * text.length();
        } else if (value instanceof Map<?, ?> fields) {
            return contentBytes(fields.values());
        } else if (value instanceof Collection<?> members) {
            return members.stream()
                    .mapToLong(member -> OBJECT_BYTES + contentBytes(member))
                    .sum();
        }
        return value instanceof byte[] bytes ? bytes.length : 0;
    }
}
