package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.dictionary.SchemaCatalog.Entry;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.model.schema.Schema.Grant;
import io.github.unrman.model.schema.SchemaObject;
import io.github.unrman.model.schema.StoredCode;
import io.github.unrman.model.schema.StoredCode.Kind;
import io.github.unrman.model.schema.Synonym;
import io.github.unrman.model.schema.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines some tables and other objects, in an order in which they can be created. Type numbers are dcore.bsq's. */
final class SchemaReader {
    private static final int VIEW = 4;
    private static final int SYNONYM = 5;
    private static final int SEQUENCE = 6;
    private static final int TRIGGER = 12;
    private static final Map<Integer, Kind> CODE = Map.of(
            7,
            Kind.PROCEDURE,
            8,
            Kind.FUNCTION,
            9,
            Kind.PACKAGE,
            11,
            Kind.PACKAGE_BODY,
            TRIGGER,
            Kind.TRIGGER,
            SchemaCatalog.TYPE,
            Kind.TYPE,
            14,
            Kind.TYPE_BODY);
    /** Defaults name sequences, and anything may name synonyms, with no row in dependency$ to say so. */
    private static final List<Integer> ORDER =
            List.of(SEQUENCE, SYNONYM, SchemaCatalog.TYPE, ObjectRow.TABLE, 9, 8, 7, VIEW, 14, 11, TRIGGER);
    /** Indexes, LOBs, partitions and placeholders, which come with other objects or are nothing. */
    private static final Set<Integer> PARTS = Set.of(0, 1, 10, 19, 20, 21, 34, 35, 39, 40, 41, 88);

    private static final Map<Integer, String> OTHER_KINDS = Map.of(
            3,
            "cluster",
            22,
            "library",
            23,
            "directory",
            24,
            "queue",
            28,
            "Java source",
            29,
            "Java class",
            42,
            "materialized view",
            66,
            "job");
    /** Oracle makes these for identity columns and pipelined functions, and keeps dropped objects under the last. */
    private static final Pattern GENERATED = Pattern.compile("ISEQ\\$\\$_|SYS_PLSQL_|BIN\\$");

    private static final long TYPED_VIEW = 0x01;
    private static final long EDITIONING_VIEW = 0x20;

    private final SchemaCatalog catalog;
    private final Map<Long, Entry> chosen = new LinkedHashMap<>();
    private final TableSchemas tables;
    private final SchemaRows sequences;
    private final SchemaRows synonyms;
    private final SchemaRows views;
    private final SchemaRows sources;
    private final SchemaRows triggers;
    private final SchemaRows dependencies;

    /** Takes some tables, the other objects that pass a test, and the triggers and public synonyms of both. */
    SchemaReader(DataDictionary dictionary, Set<Long> tableIds, Predicate<TableName> others) {
        catalog = new SchemaCatalog(dictionary);
        List<Entry> candidates = catalog.objects().stream()
                .filter(object -> object.type() == ObjectRow.TABLE
                        ? tableIds.contains(object.id())
                        : !PARTS.contains(object.type())
                                && object.subname().isEmpty()
                                && !GENERATED.matcher(object.name().name()).lookingAt())
                .toList();
        candidates.stream()
                .filter(object ->
                        object.type() == ObjectRow.TABLE || (!isPublic(object) && others.test(object.listed())))
                .forEach(object -> chosen.put(object.id(), object));

        triggers = catalog.select(
                "TRIGGER$", "OBJ# BASEOBJECT ENABLED", ids(candidates, object -> object.type() == TRIGGER));
        synonyms = catalog.select("SYN$", "OBJ# NODE OWNER NAME", ids(candidates, object -> object.type() == SYNONYM));
        catalog.read();
        Set<ObjectName> targets = chosen.values().stream().map(Entry::name).collect(Collectors.toSet());
        for (Entry object : candidates) {
            if (triggers.of(object.id()).stream().anyMatch(row -> chosen.containsKey(row.number("BASEOBJECT")))
                    || (isPublic(object)
                            && synonyms.of(object.id()).stream()
                                    .anyMatch(row -> row.isNull("NODE")
                                            && !row.isNull("NAME")
                                            && targets.contains(target(row))))) {
                chosen.put(object.id(), object);
            }
        }
        Set<Long> viewIds = ids(chosen.values(), object -> object.type() == VIEW);
        sequences = Sequences.select(catalog, ids(chosen.values(), object -> object.type() == SEQUENCE));
        views = catalog.select("VIEW$", "OBJ# PROPERTY TEXT", viewIds);
        sources = catalog.select(
                "SOURCE$", "OBJ# LINE SOURCE", ids(chosen.values(), object -> CODE.containsKey(object.type())));
        dependencies = catalog.select(
                "DEPENDENCY$", "D_OBJ# P_OBJ#", chosen.size() > tableIds.size() ? chosen.keySet() : Set.of());
        tables = new TableSchemas(catalog, tableIds, viewIds);
    }

    Schema read() {
        Grants granted = new Grants(catalog, chosen.keySet());
        List<SchemaObject> objects = new ArrayList<>();
        List<Grant> grants = new ArrayList<>();
        for (Entry entry : inOrder()) {
            SchemaObject object = catalog.attempt(entry.name(), "all of it", () -> define(entry));
            if (object != null) {
                objects.add(object);
                grants.addAll(granted.on(entry, tables.columns));
            }
        }
        catalog.dictionary
                .reader
                .losses()
                .forEach(loss -> catalog.omit(null, "what is lost of the dictionary: " + loss));
        return new Schema(objects, grants, catalog.omissions.stream().distinct().toList());
    }

    /** Depth first, with a stack of its own, as chains of dependencies have no limit. A cycle is cut where it closes. */
    private List<Entry> inOrder() {
        Deque<Entry> stack = chosen.values().stream()
                .sorted(Comparator.comparingInt(object -> ORDER.indexOf(object.type())))
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<Long> opened = new HashSet<>();
        Map<Long, Entry> ordered = new LinkedHashMap<>();
        while (!stack.isEmpty()) {
            Entry top = stack.getFirst();
            if (opened.add(top.id())) {
                Stream.concat(
                                dependencies.of(top.id()).stream().map(row -> row.number("P_OBJ#")),
                                tables.constraints.partitioningParent(top.id()))
                        .filter(parent -> !opened.contains(parent))
                        .flatMap(parent -> Stream.ofNullable(chosen.get(parent)))
                        .forEach(stack::push);
            } else {
                ordered.putIfAbsent(top.id(), stack.pop());
            }
        }
        return List.copyOf(ordered.values());
    }

    private @Nullable SchemaObject define(Entry object) {
        long id = object.id();
        return switch (object.type()) {
            case ObjectRow.TABLE -> tables.define(id);
            case SEQUENCE -> Sequences.define(object.name(), sequences.only(id));
            case SYNONYM ->
                new Synonym(
                        object.name(),
                        target(synonyms.only(id)),
                        synonyms.only(id).textOrNull("NODE"));
            case VIEW -> view(object, views.only(id));
            default -> code(object);
        };
    }

    private View view(Entry object, SchemaRow row) {
        if (row.has("PROPERTY", TYPED_VIEW)) {
            throw new IllegalArgumentException("it is a view of objects");
        }
        ColumnSchemas columns = tables.columns;
        List<String> names = new ArrayList<>();
        Map<String, String> comments = new LinkedHashMap<>();
        for (ColumnRow column : columns.selectable(object.id())) {
            names.add(columns.name(column));
            comments.compute(
                    columns.name(column), (name, none) -> columns.comment(object.id(), column.internalNumber()));
        }
        // Some releases end the text with a zero byte.
        String query = row.text("TEXT").replace("\0", "").strip();
        return new View(
                object.name(),
                names,
                query,
                row.has("PROPERTY", EDITIONING_VIEW),
                columns.comment(object.id(), 0),
                comments);
    }

    private StoredCode code(Entry object) {
        Kind kind = CODE.get(object.type());
        if (kind == null) {
            throw new IllegalArgumentException(
                    "it is a " + OTHER_KINDS.getOrDefault(object.type(), "thing of object type " + object.type()));
        }
        StringBuilder raw = new StringBuilder();
        int expected = 1;
        for (SchemaRow line : sources.of(object.id(), "LINE")) {
            SchemaCatalog.found(line.number("LINE") == expected ? line : null, "line " + expected + " of its source");
            raw.append(line.isNull("SOURCE") ? "" : line.raw("SOURCE"));
            expected++;
        }
        String source =
                SchemaCatalog.found(raw.isEmpty() ? null : catalog.dictionary.text(raw.toString()), "its source");
        boolean disabled = kind == Kind.TRIGGER && triggers.only(object.id()).number("ENABLED") == 0;
        return new StoredCode(object.name(), kind, source.replace("\0", "").strip(), disabled);
    }

    private static boolean isPublic(Entry object) {
        return object.name().owner().equals("PUBLIC");
    }

    private static ObjectName target(SchemaRow synonym) {
        return new ObjectName(synonym.isNull("OWNER") ? "" : synonym.text("OWNER"), synonym.text("NAME"));
    }

    private static Set<Long> ids(Collection<Entry> objects, Predicate<Entry> wanted) {
        return objects.stream().filter(wanted).map(Entry::id).collect(Collectors.toSet());
    }
}
