package io.github.unrman.internal.sync;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tonight's columns as fields of the lake's table. A column keeps the field of its name, or else that of a name that
 * has gone from its place in the row, if Iceberg can promote the field's type to the column's. A wrong guess of a
 * renaming costs no row, since the digests of rows go by the fields' ids.
 */
final class FieldLayout {
    /** For each field: its id, its position in Oracle's row, and 1 if its type was fitted to its numbers. */
    private static final String KEY = "unrman.fields";

    private final List<LakeTable.Field> earlier;
    private final int lastFieldId;
    private final Map<Integer, long[]> recorded = new HashMap<>();
    private final Map<String, StoredColumn> stored;
    private final Map<String, LakeTable.Field> predecessors = new HashMap<>();

    FieldLayout(List<ColumnDefinition> declared, List<Column> columns, LakeTable lake) {
        earlier = lake.fields();
        lastFieldId = lake.lastFieldId();
        NumberLists.parse(lake.properties().getOrDefault(KEY, ""))
                .forEach(field -> recorded.put((int) field[0], field));
        stored = ColumnDigests.storedByName(declared);
        Map<Long, String> byPosition = new HashMap<>();
        earlier.forEach(field -> predecessors.put(field.name(), field));
        columns.forEach(column -> byPosition.put(position(column.name()), column.name()));
        for (LakeTable.Field field : earlier) {
            long[] was = recorded.get(field.id());
            String now = was == null || was[1] < 0 || stored.containsKey(field.name()) ? null : byPosition.get(was[1]);
            if (now != null) {
                predecessors.putIfAbsent(now, field);
            }
        }
    }

    /** The type that an earlier run fitted to a column's numbers, or null. */
    @Nullable
    ColumnType fittedType(String column) {
        LakeTable.Field field = predecessors.get(column);
        long[] was = field == null ? null : recorded.get(field.id());
        return field != null && was != null && was[2] == 1 ? field.type() : null;
    }

    /** New ids go to the columns first and then to their elements, as Iceberg gives them in a new table. */
    List<LakeTable.Field> fields(List<Column> columns) {
        int last = lastFieldId;
        List<LakeTable.Field> fields = new ArrayList<>();
        for (Column column : columns) {
            ColumnType type = inLake(column.type());
            LakeTable.Field old = predecessors.get(column.name());
            fields.add(
                    old != null && isPromotion(old.type(), type)
                            ? new LakeTable.Field(old.id(), column.name(), type, old.elementId())
                            : new LakeTable.Field(++last, column.name(), type, 0));
        }
        for (int i = 0; i < fields.size(); i++) {
            LakeTable.Field field = fields.get(i);
            int members = field.ids().size() - 1;
            if (members > 0 && field.elementId() == 0) {
                fields.set(i, new LakeTable.Field(field.id(), field.name(), field.type(), last + 1));
                last += members;
            }
        }
        return fields;
    }

    boolean isUnchanged(List<LakeTable.Field> fields) {
        return fields.equals(earlier);
    }

    Map<String, String> properties(List<LakeTable.Field> fields, Set<String> fitted) {
        return Map.of(KEY, NumberLists.text(fields.stream().map(field ->
                new long[] {field.id(), position(field.name()), fitted.contains(field.name()) ? 1 : 0})));
    }

    /** Iceberg has no JSON or geometry, and one type for all small integers. */
    private static ColumnType inLake(ColumnType type) {
        if (type instanceof ColumnType.Timestamp time) {
            return new ColumnType.Timestamp(time.unit(), time.utc());
        } else if (type instanceof ColumnType.Geometry) {
            return ColumnType.Simple.BYTE_ARRAY;
        } else if (!type.members().isEmpty()) {
            List<Column> members = type.members().stream()
                    .map(member -> LakeTable.Field.member(member.name(), inLake(member.type())))
                    .toList();
            return type instanceof ColumnType.Array
                    ? new ColumnType.Array(members.get(0))
                    : new ColumnType.Struct(members);
        } else if (type instanceof ColumnType.ListOf list && list.element() == ColumnType.Simple.UINT8) {
            return new ColumnType.ListOf(ColumnType.Simple.INT8);
        }
        return type == ColumnType.Simple.JSON ? ColumnType.Simple.STRING : type;
    }

    private long position(String column) {
        StoredColumn place = stored.get(column);
        return place == null ? -1 : place.position();
    }

    private static boolean isPromotion(ColumnType from, ColumnType to) {
        return from.equals(to)
                || (from instanceof ColumnType.Decimal narrow
                        && to instanceof ColumnType.Decimal wide
                        && narrow.scale() == wide.scale()
                        && narrow.precision() < wide.precision());
    }
}
