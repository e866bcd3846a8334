package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Schema.Omission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the readers of one schema share: the objects' names, their columns and comments, and what is left out. */
final class SchemaCatalog {
    static final int TYPE = 13;

    /** A row of obj$. */
    record Entry(long id, int type, ObjectName name, String subname, TableName listed) {}

    final DataDictionary dictionary;
    final List<Omission> omissions = new ArrayList<>();
    private final Map<Long, Entry> objects = new TreeMap<>();
    private final Map<String, ObjectName> typesByOid = new HashMap<>();
    private final List<SchemaRows> pending = new ArrayList<>();

    SchemaCatalog(DataDictionary dictionary) {
        this.dictionary = dictionary;
        dictionary.reader.read(new DictionaryQuery(
                dictionary.bootstrap.table("OBJ$"), ObjectRow.COLUMNS + " OID$", row -> {
                    if (ObjectRow.isLocal(row)) {
                        ObjectRow object = ObjectRow.read(row);
                        TableName listed = dictionary.nameOf(object);
                        ObjectName name = new ObjectName(listed.owner(), listed.originalName());
                        objects.put(
                                object.id(),
                                new Entry(object.id(), object.type(), name, dictionary.text(object.subname()), listed));
                        if (object.type() == TYPE && !row.isNull("OID$")) {
                            typesByOid.put(row.rawText("OID$"), name);
                        }
                    }
                }));
    }

    /** In the order of their creation. */
    Collection<Entry> objects() {
        return objects.values();
    }

    Entry object(long id) {
        return found(objects.get(id), "object " + id);
    }

    /** An object's name, or failing that its number. */
    String describe(long id) {
        Entry entry = objects.get(id);
        return entry == null ? "number " + id : entry.name().name();
    }

    ObjectName type(String oid) {
        return found(typesByOid.get(oid), "its type");
    }

    /** Asks for the rows whose first column is one of the keys. They arrive with the next {@link #read}. */
    SchemaRows select(String table, String columns, Set<Long> keys) {
        SchemaRows rows = new SchemaRows(dictionary, table, columns, keys::contains);
        if (!keys.isEmpty()) {
            pending.add(rows);
        }
        return rows;
    }

    /** Makes one pass over each segment that was asked for. One that cannot be read costs only what it holds. */
    void read() {
        Map<Optional<SegmentAddress>, List<SchemaRows>> bySegment = new LinkedHashMap<>();
        for (SchemaRows rows : pending) {
            bySegment
                    .computeIfAbsent(Optional.ofNullable(rows.query.table().address()), key -> new ArrayList<>())
                    .add(rows);
            if (rows.query.table().positions().isEmpty()) {
                omit(
                        null,
                        "whatever " + rows.table.toLowerCase(Locale.ROOT)
                                + " holds: the dictionary does not define that table");
            }
        }
        pending.clear();
        for (List<SchemaRows> together : bySegment.values()) {
            try {
                dictionary.reader.read(together.stream().map(rows -> rows.query).toArray(DictionaryQuery[]::new));
            } catch (Refusal e) {
                e.throwUnless(Refusal.Kind.INPUT);
                omit(null, "what cannot be read of " + e.problem());
            }
        }
    }

    void omit(@Nullable ObjectName object, String what) {
        omissions.add(new Omission(object, what));
    }

    /** Null, with an omission, if the rows of this part of an object are missing or malformed. */
    <T> @Nullable T attempt(ObjectName object, String part, Supplier<@Nullable T> reader) {
        try {
            return reader.get();
        } catch (IllegalArgumentException e) {
            omit(object, part + ": " + e.getMessage());
            return null;
        }
    }

    static <T> T found(@Nullable T value, String what) {
        if (value == null) {
            throw new IllegalArgumentException("the dictionary lacks " + what);
        }
        return value;
    }
}
