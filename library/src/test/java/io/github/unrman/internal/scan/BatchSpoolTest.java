package io.github.unrman.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.Values;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchSpoolTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 2000, 1 << 20})
    void batchesComeBackInOrderFromMemoryAndFromDisk(int memory) {
        OracleType any = OracleType.of(OracleType.Kind.ROWID);
        List<Column> columns = Stream.of(
                        ColumnType.Simple.INT64,
                        ColumnType.Simple.STRING,
                        new ColumnType.Decimal(30, 0),
                        new ColumnType.ListOf(ColumnType.Simple.INT8))
                .map(type -> new Column(type.toString(), any, type))
                .toList();
        List<String> added = new ArrayList<>();
        List<String> polled = new ArrayList<>();
        try (BatchSpool spool = new BatchSpool(columns, memory)) {
            for (int rows : new int[] {3, 40, 1, 17}) {
                ColumnBatch batch = filled(columns, rows);
                added.addAll(text(batch));
                spool.add(batch);
            }
            for (ColumnBatch batch = spool.poll(); batch != null; batch = spool.poll()) {
                polled.addAll(text(batch));
            }
        }
        assertThat(polled).hasSize(61).isEqualTo(added);
    }

    private static ColumnBatch filled(List<Column> columns, int rows) {
        Random random = new Random(rows);
        ColumnBatch batch = new ColumnBatch(columns, rows);
        batch.start(rows);
        BytesVector text = (BytesVector) batch.vector(1);
        ListVector list = (ListVector) batch.vector(3);
        for (int row = 0; row < rows; row++) {
            batch.rowAddresses()[row] = random.nextInt(1 << 30);
            batch.dataObjectIds()[row] = row;
            batch.inDoubt()[row] = random.nextBoolean();
            ((LongVector) batch.vector(0)).values()[row] = random.nextLong();
            ((WideDecimalVector) batch.vector(2)).high()[row] = row;
            ((WideDecimalVector) batch.vector(2)).low()[row] = random.nextLong();
            text.reserve(row + 1)[row] = (byte) ('a' + random.nextInt(26));
            text.offsets()[row + 1] = row + 1;
            list.reserve(row + 1)[row] = random.nextInt(99);
            list.offsets()[row + 1] = row + 1;
            batch.vector(random.nextInt(3)).setNull(row);
        }
        return batch;
    }

    private static List<String> text(ColumnBatch batch) {
        return IntStream.range(0, batch.rowCount())
                .mapToObj(row -> batch.rowId(row)
                        + batch.inDoubt()[row]
                        + IntStream.range(0, 4)
                                .mapToObj(column -> Values.get(batch, column, row))
                                .toList())
                .toList();
    }
}
