package io.github.unrman.internal.scan;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.RowId;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds a column that tells of each row rather than of its values. */
public enum ExtraColumn implements BatchStage {
    ROWID(new Column("_ROWID", OracleType.of(OracleType.Kind.ROWID), ColumnType.Simple.STRING)) {
        @Override
        void fill(ColumnBatch batch, ColumnVector vector) {
            BytesVector text = (BytesVector) vector;
            byte[] data = text.reserve(batch.rowCount() * RowId.LENGTH);
            for (int row = 0; row < batch.rowCount(); row++) {
                RowId.write(batch.dataObjectIds()[row], batch.rowAddresses()[row], data, row * RowId.LENGTH);
                text.offsets()[row + 1] = (row + 1) * RowId.LENGTH;
            }
        }
    },
    IN_DOUBT(new Column("_IN_DOUBT", OracleType.of(OracleType.Kind.BOOLEAN), ColumnType.Simple.BOOLEAN)) {
        @Override
        void fill(ColumnBatch batch, ColumnVector vector) {
            long[] values = ((LongVector) vector).values();
            for (int row = 0; row < batch.rowCount(); row++) {
                values[row] = batch.inDoubt()[row] ? 1 : 0;
            }
        }
    };

    @SuppressWarnings("ImmutableEnumChecker") // A record of values.
    private final Column column;

    ExtraColumn(Column column) {
        this.column = column;
    }

    abstract void fill(ColumnBatch batch, ColumnVector vector);

    @Override
    public List<Column> columns(List<Column> input) {

        List<Column> columns = new ArrayList<>(input);
        columns.add(column);
        Request.requireDistinct(columns);
        return columns;
    }

    @Override
    public UnaryOperator<ColumnBatch> start(List<Column> input) {
        List<Column> columns = columns(input);
        ColumnVector[] vectors = new ColumnVector[columns.size()];
        int last = input.size();
        return batch -> {
            if (vectors[last] == null || vectors[last].nulls().length < batch.capacity()) {
                vectors[last] = ColumnVector.of(column.type(), batch.capacity());
            }
            fill(batch, vectors[last]);
            Arrays.setAll(vectors, i -> i == last ? vectors[i] : batch.vector(i));
            return batch.view(columns, Arrays.asList(vectors));
        };
    }
}
