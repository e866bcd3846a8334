package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.UserTypes.Form;
import io.github.unrman.testdata.database.UserTypes.UserType;
import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.Stored;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A table with objects or collections, spread over hidden columns and storage tables as a real dictionary shows it. */
public final class TypedTable {
    private static final int ATTRIBUTE = 0x01;
    private static final int HIDDEN = 0x20;
    private static final int LONGEST_IN_ROW = 3700;

    /** A row of col$, and the type that coltype$ gives it. */
    private record Slot(
            String declaration,
            Map<String, Object> amended,
            @Nullable String path,
            @Nullable UserType type) {}

    private final UserTypes types;
    private final Map<String, UserType> columns;
    private final @Nullable UserType rowType;
    private final boolean storage;
    private final List<Slot> slots = new ArrayList<>();
    private final List<TypedTable> storageTables = new ArrayList<>();
    private final Table table;
    private int batches;

    TypedTable(
            UserTypes types, String name, Map<String, UserType> columns, @Nullable UserType rowType, boolean storage) {
        this.types = types;
        this.columns = columns;
        this.rowType = rowType;
        this.storage = storage;
        if (storage || rowType != null) {
            add(storage ? "NESTED_TABLE_ID" : "SYS_NC_OID$", "RAW(16)", 0, storage ? 0x30 : 0x22, null, null);
        }
        if (rowType != null) {
            add("SYS_NC_ROWINFO$", "RAW(1)", 0, HIDDEN, null, rowType);
        }
        int number = 0;
        for (Map.Entry<String, UserType> column : columns.entrySet()) {
            spread(column.getKey(), null, column.getValue(), ++number);
        }
        table = types.container.table(
                name, slots.stream().map(Slot::declaration).collect(Collectors.joining(", ")));
        if (storage || rowType != null) {
            table.with(storage ? Trait.NESTED_TABLE : Trait.OBJECT_TABLE);
        }
        for (int i = 0; i < slots.size(); i++) {
            describe(name, slots.get(i), i + 1);
        }
    }

    /** What is stored, for the traits and states of its rows. */
    public Table table() {
        return table;
    }

    /** The storage table of one of its nested tables, from 0. */
    public Table storage(int place) {
        return storageTables.get(place).table;
    }

    /** That of the first nested table, in a row that was added alone. */
    public Stored setId(int row) {
        return setId(firstId(row), 0);
    }

    /** Set ids are in no order that has to do with their rows'. */
    private static Stored setId(long rowId, int nestedTable) {
        return UserTypes.id((rowId * 31 + nestedTable) * 0x9E3779B97F4A7C15L);
    }

    private long firstId(int batch) {
        return (long) table.objectId << 44 | (long) batch << 32;
    }

    public TypedTable row(@Nullable Object... values) {
        return rows(Collections.singletonList(values));
    }

    /** They are gone through once more for each nested table. */
    public TypedTable rows(Iterable<Object[]> rows) {
        long first = firstId(batches++);
        Supplier<Stream<Spread>> spread = () -> {
            long[] next = {first};
            return StreamSupport.stream(rows.spliterator(), false).map(row -> new Spread(row, next[0]++));
        };
        table.rows(() -> spread.get().map(row -> row.cells.toArray()).iterator());
        for (int i = 0; i < storageTables.size(); i++) {
            int place = i;
            storageTables
                    .get(i)
                    .rows(() -> spread.get()
                            .flatMap(row -> row.elements.get(place).stream())
                            .iterator());
        }
        return this;
    }

    private void spread(String name, @Nullable String outerPath, UserType type, int number) {
        String path = (outerPath == null ? "" : outerPath + ".") + '"' + name + '"';
        String own = outerPath == null ? name : null;
        String listed = outerPath == null ? null : path;
        int property = outerPath != null ? ATTRIBUTE | HIDDEN : rowType != null ? ATTRIBUTE : 0;
        switch (type.form()) {
            case SCALAR ->
                add(
                        own,
                        type.text(),
                        number,
                        property | (DataType.parse(type.text()).storedAsLob() ? 0x80 : 0),
                        listed,
                        null);
            case VARRAY ->
                add(
                        own,
                        type.inLob() ? "BLOB SECUREFILE" : "RAW(2000)",
                        number,
                        property | (type.inLob() ? 0x80 : 0),
                        listed,
                        type);
            case NESTED_TABLE -> {
                add(own, "RAW(16) AS (0)", number, property | 0x0C, listed, type);
                add(null, "RAW(16)", number, 0x420, null, null);
            }
            case OBJECT -> {
                if (own != null) {
                    add(own, rowType == null ? "RAW(1)" : "RAW(1) AS (0)", number, property, null, type);
                }
                type.members().forEach((member, memberType) -> spread(member, path, memberType, number));
            }
        }
    }

    private void add(
            @Nullable String name,
            String stored,
            int number,
            int property,
            @Nullable String path,
            @Nullable UserType type) {
        Map<String, Object> amended = new HashMap<>(Map.of("col#", number, "property", property));
        if (type != null) {
            amended.put("type#", type.form() == Form.OBJECT ? 121 : type.form() == Form.VARRAY ? 123 : 122);
            amended.put("default$", "");
        }
        String shown = name != null ? name : String.format(Locale.ROOT, "SYS_NC%05d$", slots.size() + 1);
        slots.add(new Slot(shown + " " + stored, amended, path, type));
    }

    private void describe(String name, Slot slot, int internal) {
        Container container = types.container;
        int id = table.objectId;
        container.amend("col$", Map.of("obj#", id, "intcol#", internal), slot.amended());
        if (slot.path() != null) {
            types.paths.row(id, internal, slot.path());
        }
        UserType type = slot.type();
        if (type == null) {
            return;
        }
        int flags = type.form() == Form.OBJECT ? 0x02 : type.form() == Form.VARRAY ? 0x08 : 0x04;
        container.dictionaryRow(
                "coltype$", Map.of("obj#", id, "intcol#", internal, "toid", type.id(), "version#", 1, "flags", flags));
        if (type.form() == Form.NESTED_TABLE) {
            UserType element = type.element();
            boolean objects = element.form() == Form.OBJECT;
            TypedTable elements = new TypedTable(
                    types,
                    name + "_NT" + internal,
                    objects ? element.members() : Map.of("COLUMN_VALUE", element),
                    objects ? element : null,
                    true);
            storageTables.add(elements);
            container.dictionaryRow("ntab$", Map.of("obj#", id, "intcol#", internal, "ntab#", elements.table.objectId));
        }
    }

    /** One row as it is stored. That of a storage table is given as its set id and its element. */
    private final class Spread {
        final List<@Nullable Object> cells = new ArrayList<>();
        final List<List<Object[]>> elements = new ArrayList<>();
        private final long id;
        private final BitSet nulls = new BitSet();
        private int objects;

        Spread(Object[] row, long id) {
            this.id = id;
            if (storage || rowType != null) {
                cells.add(storage ? row[0] : UserTypes.id(id));
            }
            if (rowType != null) {
                withIndicators(rowType, storage ? row[1] : Arrays.asList(row));
                return;
            }
            int place = storage ? 1 : 0;
            for (UserType column : columns.values()) {
                if (column.form() == Form.OBJECT) {
                    withIndicators(column, row[place++]);
                } else {
                    add(column, row[place++], false);
                }
            }
        }

        private void withIndicators(UserType type, @Nullable Object value) {
            int place = cells.size();
            cells.add(null);
            nulls.clear();
            // Which bit is whose is not known, so it moves with the database's seed.
            objects = Math.floorMod(types.container.database.seed, 7);
            add(type, value, false);
            cells.set(place, value == null ? null : Arrays.copyOf(nulls.toByteArray(), (objects + 7) / 8));
        }

        private void add(UserType type, @Nullable Object value, boolean withinNull) {
            switch (type.form()) {
                case SCALAR -> cells.add(value);
                case VARRAY ->
                    cells.add(value == null || value instanceof Stored ? value : varray(type, (List<?>) value));
                case NESTED_TABLE -> {
                    Stored setId = setId(id, elements.size());
                    cells.add(value == null ? null : setId);
                    elements.add(
                            value == null
                                    ? List.of()
                                    : ((List<?>) value)
                                            .stream()
                                                    .map(each -> new Object[] {setId, each})
                                                    .toList());
                }
                case OBJECT -> {
                    nulls.set(objects++, value == null && (!withinNull || types.marksInnerObjects));
                    int place = 0;
                    for (UserType member : type.members().values()) {
                        add(member, value == null ? null : ((List<?>) value).get(place++), value == null);
                    }
                }
            }
        }

        private Object varray(UserType type, List<?> value) {
            byte[] image = types.image(type, value);
            return !type.inLob() || image.length > LONGEST_IN_ROW
                    ? image
                    : Stored.bytes(ByteBuffer.allocate(1 + image.length)
                            .put((byte) 0x80)
                            .put(image)
                            .array());
        }
    }
}
