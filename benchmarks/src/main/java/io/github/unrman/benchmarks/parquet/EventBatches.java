package io.github.unrman.benchmarks.parquet;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The benchmark table's rows as batches, made with no decoder. */
final class EventBatches {
    private static final int BATCH_ROWS = 1000;

    private EventBatches() {}

    static List<ColumnBatch> of(String namePattern, int rows) {
        List<Column> all = ColumnList.parse(BenchmarkTable.COLUMNS).stream()
                .map(column -> new Column(column.name(), column.type(), TypeMapping.of(column.type(), null)))
                .toList();
        List<Column> chosen = all.stream()
                .filter(column -> column.name().matches(namePattern))
                .toList();
        int[] positions = chosen.stream().mapToInt(all::indexOf).toArray();
        List<ColumnBatch> batches = new ArrayList<>();
        for (long first = 0; first < rows; first += BATCH_ROWS) {
            ColumnBatch batch = new ColumnBatch(chosen, BATCH_ROWS);
            batch.start(BATCH_ROWS);
            for (int row = 0; row < BATCH_ROWS; row++) {
                Object[] values = BenchmarkTable.row(first + row);
                for (int i = 0; i < positions.length; i++) {
                    set(batch.vector(i), chosen.get(i).type(), row, values[positions[i]]);
                }
            }
            batches.add(batch);
        }
        return batches;
    }

    private static void set(ColumnVector vector, ColumnType type, int row, @Nullable Object value) {
        if (value == null) {
            vector.setNull(row);
        }
        if (vector instanceof BytesVector bytes) {
            byte[] data = value == null ? new byte[0] : bytes(value);
            int at = bytes.offsets()[row];
            System.arraycopy(data, 0, bytes.reserve(at + data.length), at, data.length);
            bytes.offsets()[row + 1] = at + data.length;
        } else if (value != null && vector instanceof WideDecimalVector wide) {
            wide.low()[row] = word(type, value);
            wide.high()[row] = wide.low()[row] >> 63;
        } else if (value != null) {
            ((LongVector) vector).values()[row] = word(type, value);
        }
    }

    private static byte[] bytes(Object value) {
        return value instanceof byte[] raw ? raw : value.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static long word(ColumnType type, Object value) {
        if (type instanceof ColumnType.Timestamp timestamp && value instanceof LocalDateTime time) {
            int perSecond = timestamp.unit().perSecond();
            return time.toEpochSecond(ZoneOffset.UTC) * perSecond
                    + time.get(ChronoField.NANO_OF_SECOND) / (1_000_000_000 / perSecond);
        } else if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue().longValueExact();
        } else if (value instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        }
        return ((Number) value).longValue();
    }
}
