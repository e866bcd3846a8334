package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.dictionary.PartCatalog.Part;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Defines many tables at once, with one pass over each dictionary table. */
final class TableDefiner {
    private final DataDictionary dictionary;
    private final DefinitionRows rows;
    private final boolean allColumns;
    private final ColumnDefiner columns;
    private final LobCatalog lobs;
    private final IndexCatalog indexes;
    private final PartCatalog catalog;
    private final Set<Long> hashClusters = new HashSet<>();
    private @Nullable SegmentCatalog segments;
    private final Map<Long, List<Part>> parts = new HashMap<>();
    private final Map<Long, Obstacle> obstacles = new HashMap<>();

    /**
     * Reads the rows.
     *
     * @param allColumns false keeps only the columns that matter to {@link #summary}, which saves most of the memory
     */
    TableDefiner(DataDictionary dictionary, List<TableName> names, boolean allColumns) {
        this(dictionary, names, allColumns, null);
    }

    /** With {@code outer}, of the storage tables of another definer's nested tables. */
    TableDefiner(DataDictionary dictionary, List<TableName> names, boolean allColumns, @Nullable ObjectCatalog outer) {
        this.dictionary = dictionary;
        this.allColumns = allColumns;
        Set<Long> ids = names.stream().map(TableName::objectId).collect(Collectors.toSet());
        rows = new DefinitionRows(
                dictionary.reader,
                dictionary.bootstrap,
                ids,
                column -> allColumns || !ColumnDefiner.isPlain(column, dictionary));
        Set<Long> withLobs =
                rows.having(column -> column.isLob() || column.type().kind() == OracleType.Kind.OBJECT);
        lobs = new LobCatalog(dictionary, withLobs);
        DefaultCatalog defaults =
                new DefaultCatalog(dictionary, rows.having(column -> column.has(ColumnRow.ADDED_WITH_DEFAULT)));
        columns = new ColumnDefiner(dictionary, lobs, defaults, new ObjectCatalog(dictionary, withLobs, outer));
        Set<Long> withIndexes = new HashSet<>(withLobs);
        rows.tables().stream()
                .filter(table -> table.has(TableRow.INDEX_ORGANIZED))
                .forEach(table -> withIndexes.add(table.id()));
        indexes = new IndexCatalog(dictionary, withIndexes);
        catalog = new PartCatalog(dictionary, rows.tables(), indexes);
        if (rows.tables().stream().anyMatch(table -> table.has(TableRow.CLUSTERED))) {
            dictionary.reader.read(new DictionaryQuery(dictionary.table("CLU$"), "OBJ# HASHKEYS", row -> {
                if (row.numberOr("HASHKEYS", 0) > 0) {
                    hashClusters.add(row.number("OBJ#"));
                }
            }));
        }
        rows.tables().forEach(this::findParts);
    }

    private SegmentCatalog segments() {
        if (segments == null) {
            segments = new SegmentCatalog(
                    dictionary,
                    parts.values().stream()
                            .flatMap(List::stream)
                            .map(part -> part.rows().address())
                            .collect(Collectors.toSet()));
        }
        return segments;
    }

    /** Null for a table that is only a part of another. */
    @Nullable
    TableSummary summary(TableName name) {
        TableRow table = rows.table(name.objectId());
        if (table != null && table.has(TableRow.OVERFLOW)) {
            return null;
        }
        TableDefinition definition = definition(name, null);
        String refusal = definition.firstObstacle();
        long bytes = 0;
        for (Part part : parts.getOrDefault(name.objectId(), List.of())) {
            bytes += segments().bytes(part.rows().address());
            refusal = refusal == null ? segments().likelyRefusal(part.rows().address()) : refusal;
        }
        return new TableSummary(
                name,
                definition.layout().storage(),
                definition.partitioned() ? definition.partitions().size() : 0,
                bytes,
                table == null || table.rowEstimate() < 0 ? null : table.rowEstimate(),
                refusal);
    }

    TableDefinition definition(TableName name, @Nullable String timeZone) {
        TableRow table = rows.table(name.objectId());
        if (table == null) {
            RowLayout none = new RowLayout(Storage.HEAP, 0, 0, 0);
            return new TableDefinition(
                    name,
                    List.of(),
                    none,
                    List.of(),
                    DefinitionMoments.ofIncomplete(dictionary.reader),
                    dictionary.reader.lacking(name.objectId(), "the dictionary has no tab$ row for it"));
        }
        List<ColumnRow> columnRows = rows.columns(table.id());
        int width = columnRows.stream().mapToInt(ColumnRow::position).max().orElse(-1) + 1;
        IndexCatalog.TableIndex index = indexes.ofTable(table.id());
        List<ColumnRow> lobColumns =
                columnRows.stream().filter(ColumnRow::isLob).toList();
        return new TableDefinition(
                name,
                columns.define(table.id(), columnRows),
                new RowLayout(
                        catalog.storage(table, dictionary.object(table.id())),
                        table.table(),
                        index == null ? table.keyColumns() : index.key().size(),
                        width),
                partsOf(table).stream()
                        .map(part -> partition(table, part, lobColumns))
                        .toList(),
                allColumns ? DefinitionMoments.of(dictionary, table, columnRows, partsOf(table), timeZone) : null,
                obstacles.get(table.id()));
    }

    /** The storage table of a nested table, with two columns: the set id and the element. */
    TableDefinition elements(TableName name, TypeCatalog.@Nullable Id type) {
        TableDefinition whole = definition(name, null);
        Obstacle.requireNone(whole.obstacle());
        ColumnDefinition setId = whole.column("NESTED_TABLE_ID");
        TableRefusals.refuseIf(
                setId == null || setId.stored() == null, "the rows of its elements do not name their collection");
        ObjectColumns.Defined element = columns.objectsOf(name.objectId(), rows.columns(name.objectId()))
                .element(type);
        List<ColumnDefinition> both = List.of(
                Objects.requireNonNull(setId),
                new ColumnDefinition(UserType.ELEMENT, element.type(), false, false, false, element.stored(), null));
        return new TableDefinition(name, both, whole.layout(), whole.partitions(), whole.origin(), null);
    }

    private void findParts(TableRow table) {
        ObjectRow object = dictionary.object(table.id());
        IndexCatalog.TableIndex index = indexes.ofTable(table.id());
        try {
            requireWholeRows(table);
            require(!dictionary.reader.deletedInDoubt.contains(table.id()), table.id(), "it was being dropped");
            TableRefusals.checkKind(
                    table, catalog.storage(table, object), object, rows.columns(table.id()), dictionary.pluggable);
            if (table.has(TableRow.OBJECT_TABLE)) {
                columns.objectsOf(table.id(), rows.columns(table.id())).requireOneRowType();
            }
            List<Part> found = catalog.of(table);
            require(
                    !table.has(TableRow.PARTITIONED)
                            || (!found.isEmpty()
                                    && catalog.objectCount(table) == dictionary.partitionCount(object)
                                    && found.stream().allMatch(part -> dictionary.objects.containsKey(part.id()))),
                    table.id(),
                    "the dictionary's lists of its partitions disagree");
            found.forEach(part -> require(!dictionary.reader.hasMalformedRow(part.id()), part.id(), ""));
            parts.put(table.id(), found);

            if (allColumns) {
                TableRefusals.checkColumns(rows.columns(table.id()), index);
            }
            if (table.has(TableRow.CLUSTERED) && hashClusters.contains(table.baseObject())) {
                TableRefusals.checkHashed(rows.lastColumn(table.id()));
            }
        } catch (Refusal e) {
            obstacles.put(table.id(), Obstacle.of(e));
        }
    }

    private void requireWholeRows(TableRow table) {
        int count = rows.columnCount(table.id());
        // While one of these rows is in doubt, a difference means a change in progress and not damage.
        boolean changing = !table.version().settled()
                || rows.columns(table.id()).stream()
                        .anyMatch(column -> !column.version().settled());
        // Then the scan refuses the table, unless it has no column to scan.
        boolean whole = count == table.columnCount()
                || (count > 0 && dictionary.reader.losses().isEmpty() && (changing || !allColumns));
        require(
                whole && !dictionary.reader.hasMalformedRow(table.id()),
                table.id(),
                "the dictionary holds " + count + " rows for its " + table.columnCount() + " columns");
    }

    private void require(boolean whole, long object, String problem) {
        if (!whole) {
            throw dictionary.reader.lacking(object, problem).refusal();
        }
    }

    private List<Part> partsOf(TableRow table) {
        return parts.getOrDefault(table.id(), List.of());
    }

    private Partition partition(TableRow table, Part part, List<ColumnRow> lobColumns) {
        Map<Integer, LobStorage> storage = new HashMap<>();
        for (ColumnRow column : lobColumns) {
            storage.compute(
                    column.position(),
                    (key, none) -> lobs.storage(table.id(), part.id(), column.internalNumber(), indexes));
        }
        PartRow own = part.rows();
        PartRow overflow = part.overflow();
        ObjectRow parent = dictionary.objects.get(part.parent());
        return new Partition(
                dictionary.text(dictionary.object(part.id()).subname()),
                parent == null ? null : dictionary.text(parent.subname()),
                dictionary.tablespaces.segment(own.address(), own.dataObjectId()),
                overflow == null ? null : dictionary.tablespaces.segment(overflow.address(), overflow.dataObjectId()),
                Map.copyOf(storage),
                own.address().isAbsent() ? whyNoSegment(table, own) : null);
    }

    /** Null if the part is simply empty. */
    private @Nullable Obstacle whyNoSegment(TableRow table, PartRow part) {
        if (catalog.isExternal(table)) {
            return new Obstacle(
                    Reason.UNSUPPORTED, "it has no segment, and its table keeps rows in files outside the database");
        }
        return part.deferred() ? null : new Obstacle(Reason.DAMAGED, "the dictionary gives it no segment");
    }
}
