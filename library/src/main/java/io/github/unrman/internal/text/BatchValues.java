package io.github.unrman.internal.text;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.Parts;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A batch's values as objects. */
public final class BatchValues {
    private BatchValues() {}

    public static @Nullable Object get(ColumnBatch batch, int column, int row) {
        return get(batch.columns().get(column), batch.vector(column), Objects.checkIndex(row, batch.rowCount()));
    }

    private static @Nullable Object get(Parts parts, int index) {
        if (parts.isNull(index)) {
            return null;
        } else if (parts.isLeaf()) {
            return get(parts.column(), parts.vector(), index);
        } else if (parts.isArray()) {
            return IntStream.range(0, parts.length(index))
                    .mapToObj(i -> get(parts.member(0), parts.start(index) + i))
                    .toList();
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < parts.memberCount(); i++) {
            fields.put(parts.member(i).column().name(), get(parts.member(i), index));
        }
        return fields;
    }

    private static @Nullable Object get(Column column, ColumnVector vector, int row) {
        ColumnType type = column.type();
        if (vector.nulls()[row]) {
            return null;
        }
        if (column.isNested()) {
            return get(new Parts(column).unpack(vector, row, row + 1), 0);
        }
        if (vector instanceof BytesVector bytes) {
            return type == ColumnType.Simple.BYTE_ARRAY || type instanceof ColumnType.Geometry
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
