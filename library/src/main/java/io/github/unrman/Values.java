package io.github.unrman;

import io.github.unrman.internal.text.BatchValues;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A batch's values as objects. It is handy for few rows; for many, read the vectors' arrays. */
public final class Values {
    private Values() {}

    /**
     * One value: a Long, BigDecimal, Float, Double, Boolean, String, byte[], LocalDateTime, Instant, a List for a vector or
     * collection, or a Map of an object's attributes in their order. A geometry is its WKB.
     */
    public static @Nullable Object get(ColumnBatch batch, int column, int row) {
        return BatchValues.get(batch, column, row);
    }

    /** One value as CSV has it, but for quoting. */
    public static @Nullable String text(ColumnBatch batch, int column, int row) {
        ColumnVector vector = batch.vector(column);
        return vector.nulls()[Objects.checkIndex(row, batch.rowCount())]
                ? null
                : ValueText.of(batch.columns().get(column)).text(vector, row);
    }
}
