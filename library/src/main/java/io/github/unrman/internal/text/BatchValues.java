package io.github.unrman.internal.text;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A batch's values as objects. */
public final class BatchValues {
    private BatchValues() {}

    public static @Nullable Object get(ColumnBatch batch, int column, int row) {
        ColumnVector vector = batch.vector(column);
        ColumnType type = batch.columns().get(column).type();
        if (vector.nulls()[Objects.checkIndex(row, batch.rowCount())]) {
            return null;
        }
        if (vector instanceof BytesVector bytes) {
            return type == ColumnType.Simple.BYTE_ARRAY
                    ? Arrays.copyOfRange(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1])
                    : bytes.text(row);
        }
        if (vector instanceof WideDecimalVector wide) {
            return new BigDecimal(wide.unscaled(row), ((ColumnType.Decimal) type).scale());
        }
        if (vector instanceof ListVector list) {
            ColumnType element = ((ColumnType.ListOf) type).element();
            return Arrays.stream(list.elements(), list.offsets()[row], list.offsets()[row + 1])
                    .mapToObj(bits -> of(element, bits))
                    .toList();
        }
        return of(type, ((LongVector) vector).values()[row]);
    }

    private static Object of(ColumnType type, long bits) {
        if (type instanceof ColumnType.Decimal decimal) {
            return BigDecimal.valueOf(bits, decimal.scale());
        }
        if (type instanceof ColumnType.Timestamp timestamp) {
            LocalDateTime fields = timestamp.unit().fieldsOf(bits);
            return timestamp.utc() ? fields.toInstant(ZoneOffset.UTC) : fields;
        }
        return switch ((ColumnType.Simple) type) {
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case BOOLEAN -> bits != 0;
            default -> bits;
        };
    }
}
