package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;

/**
 * Test data by column. A value is null, a Long as {@link LongVector} holds it, a decimal's unscaled BigInteger, a
 * Binary, or a list of Longs.
 */
final class Table {
    final List<Column> columns = new ArrayList<>();
    final List<List<?>> values = new ArrayList<>();

    static Column column(String name, ColumnType type) {
        return new Column(name, OracleType.of(OracleType.Kind.RAW), type);
    }

    /** Adds a column named C0, C1 and so on. */
    Table with(ColumnType type, List<?> columnValues) {
        columns.add(column("C" + columns.size(), type));
        values.add(columnValues);
        return this;
    }

    int rowCount() {
        return values.get(0).size();
    }

    Path write(Path file, PageCodec compression, int batchRows, int groupRows) throws IOException {
        try (RowGroupEncoder encoder = new RowGroupEncoder(columns, compression)) {
            return Files.write(file, bytes(encoder, batchRows, groupRows));
        }
    }

    byte[] bytes(RowGroupEncoder encoder, int batchRows, int groupRows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ParquetOutput output = new ParquetOutput(bytes, columns);
        ColumnBatch batch = new ColumnBatch(columns, batchRows);
        for (int from = 0; from < rowCount(); from += batchRows) {
            batch.start(Math.min(batchRows, rowCount() - from));
            for (int column = 0; column < columns.size(); column++) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    set(batch.vector(column), row, values.get(column).get(from + row));
                }
            }
            encoder.add(batch);
            if (encoder.rowCount() >= groupRows) {
                output.append(encoder.finish());
            }
        }
        output.append(encoder.finish());
        output.finish("1.2.3", Map.of());
        return bytes.toByteArray();
    }

    private static void set(ColumnVector vector, int row, Object value) {
        if (value == null) {
            vector.setNull(row);
        }
        if (vector instanceof BytesVector bytes) {
            byte[] data = value == null ? new byte[0] : ((Binary) value).getBytesUnsafe();
            int at = bytes.offsets()[row];
            System.arraycopy(data, 0, bytes.reserve(at + data.length), at, data.length);
            bytes.offsets()[row + 1] = at + data.length;
        } else if (vector instanceof ListVector lists) {
            int at = lists.offsets()[row];
            for (Object element : value == null ? List.of() : (List<?>) value) {
                lists.reserve(at + 1)[at++] = (Long) element;
            }
            lists.offsets()[row + 1] = at;
        } else if (vector instanceof WideDecimalVector wide && value != null) {
            wide.high()[row] = ((BigInteger) value).shiftRight(Long.SIZE).longValue();
            wide.low()[row] = ((BigInteger) value).longValue();
        } else if (value != null) {
            ((LongVector) vector).values()[row] = ((Number) value).longValue();
        }
    }
}
