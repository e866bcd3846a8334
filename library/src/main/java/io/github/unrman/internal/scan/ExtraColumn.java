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
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
    public Consumer<ColumnBatch> into(Consumer<ColumnBatch> next) {
        return new Consumer<>() {
            private List<Column> columns = List.of();
            private @Nullable ColumnVector added;

            @Override
            public void accept(ColumnBatch batch) {
                if (added == null || added.nulls().length < batch.capacity()) {
                    columns = columns(batch.columns());
                    added = ColumnVector.of(column.type(), batch.capacity());
                }
                fill(batch, added);
                List<ColumnVector> vectors = new ArrayList<>();
                for (int i = 0; i < batch.columns().size(); i++) {
                    vectors.add(batch.vector(i));
                }
                vectors.add(added);
                next.accept(batch.view(columns, vectors));
            }
        };
    }
}
