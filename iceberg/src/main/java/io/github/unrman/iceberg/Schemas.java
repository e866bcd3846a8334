package io.github.unrman.iceberg;

import io.github.unrman.internal.sync.LakeTable;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.TimestampUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Fields as Iceberg declares them, and back. All are optional. */
final class Schemas {
    private static final Map<Simple, Type> SIMPLE = Map.of(
            Simple.INT8, Types.IntegerType.get(),
            Simple.INT64, Types.LongType.get(),
            Simple.FLOAT, Types.FloatType.get(),
            Simple.DOUBLE, Types.DoubleType.get(),
            Simple.BOOLEAN, Types.BooleanType.get(),
            Simple.STRING, Types.StringType.get(),
            Simple.BYTE_ARRAY, Types.BinaryType.get());

    private Schemas() {}

    static Schema of(List<LakeTable.Field> fields) {
        return new Schema(fields.stream()
                .map(field -> declared(field.name(), field.type(), field.ids().iterator()))
                .toList());
    }

    static List<LakeTable.Field> fields(Schema schema) {
        List<LakeTable.Field> fields = new ArrayList<>();
        for (Types.NestedField field : schema.columns()) {
            ColumnType type = columnTypeOf(field.type());
            if (type != null) {
                fields.add(new LakeTable.Field(
                        field.fieldId(),
                        field.name(),
                        type,
                        field.type().isNestedType()
                                ? field.type().asNestedType().fields().get(0).fieldId()
                                : 0));
            }
        }
        return fields;
    }

    private static Types.NestedField declared(String name, ColumnType type, Iterator<Integer> ids) {
        return Types.NestedField.optional(ids.next(), name, typeOf(type, ids));
    }

    private static Type typeOf(ColumnType type, Iterator<Integer> ids) {
        if (type instanceof ColumnType.Decimal decimal) {
            return Types.DecimalType.of(decimal.precision(), decimal.scale());
        } else if (type instanceof ColumnType.Timestamp time) {
            return time.utc() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
        } else if (type instanceof ColumnType.ListOf list) {
            return Types.ListType.ofRequired(ids.next(), typeOf(list.element(), ids));
        } else if (type instanceof ColumnType.Array array) {
            return Types.ListType.ofOptional(ids.next(), typeOf(array.element().type(), ids));
        } else if (type instanceof ColumnType.Struct) {
            return Types.StructType.of(type.members().stream()
                    .map(member -> declared(member.name(), member.type(), ids))
                    .toList());
        }
        return Objects.requireNonNull(SIMPLE.get((Simple) type));
    }

    private static @Nullable ColumnType columnTypeOf(Type type) {
        if (type instanceof Types.DecimalType decimal) {
            return new ColumnType.Decimal(decimal.precision(), decimal.scale());
        } else if (type instanceof Types.TimestampType time) {
            return new ColumnType.Timestamp(TimestampUnit.MICROS, time.shouldAdjustToUTC());
        } else if (type instanceof Types.ListType list && list.isElementRequired()) {
            return columnTypeOf(list.elementType()) instanceof Simple element ? new ColumnType.ListOf(element) : null;
        } else if (type.isListType() || type.isStructType()) {
            List<Column> members = new ArrayList<>();
            for (Types.NestedField field : type.asNestedType().fields()) {
                ColumnType member = columnTypeOf(field.type());
                if (member == null) {
                    return null;
                }
                members.add(LakeTable.Field.member(field.name(), member));
            }
            return type.isListType() ? new ColumnType.Array(members.get(0)) : new ColumnType.Struct(members);
        }
        return SIMPLE.entrySet().stream()
                .filter(entry -> entry.getValue().equals(type))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(null);
    }
}
