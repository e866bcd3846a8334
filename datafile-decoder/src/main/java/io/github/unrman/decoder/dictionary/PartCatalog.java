package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of some tables that hold rows: the table itself, or its partitions, subpartitions or index. */
final class PartCatalog {
    /**
     * One such part.
     *
     * @param id the table, partition or subpartition
     * @param parent the partition of a subpartition, or 0
     */
    record Part(
            long id, long parent, PartRow rows, @Nullable PartRow overflow) {}

    private final IndexCatalog indexes;
    private final Map<Long, TableRow> overflows = new HashMap<>();
    private final Map<Long, List<PartRow>> partitions;
    private final Map<Long, List<PartRow>> composites;
    private final Map<Long, List<PartRow>> subpartitions;
    private final Set<Long> external = new HashSet<>();

    PartCatalog(DataDictionary dictionary, Collection<TableRow> tables, IndexCatalog indexes) {
        this.indexes = indexes;
        Set<Long> overflowIds = tables.stream()
                .filter(table -> table.has(TableRow.INDEX_ORGANIZED) && table.has(TableRow.HAS_OVERFLOW))
                .map(TableRow::baseObject)
                .collect(Collectors.toSet());
        if (!overflowIds.isEmpty()) {
            new DefinitionRows(dictionary.reader, dictionary.bootstrap, overflowIds, column -> false)
                    .tables()
                    .forEach(table -> overflows.put(table.id(), table));
        }
        Set<Long> partitioned = Stream.concat(tables.stream(), overflows.values().stream())
                .filter(table -> table.has(TableRow.PARTITIONED))
                .map(TableRow::id)
                .collect(Collectors.toSet());
        partitions = PartRow.read(dictionary, "TABPART$", "BO#", "PART#", partitioned);
        composites = PartRow.read(dictionary, "TABCOMPART$", "BO#", "PART#", partitioned);
        subpartitions = PartRow.read(dictionary, "TABSUBPART$", "POBJ#", "SUBPART#", PartRow.idsOf(composites));
        if (Stream.of(partitions, subpartitions)
                .flatMap(parts -> parts.values().stream())
                .flatMap(List::stream)
                .anyMatch(part -> part.address().isAbsent())) {
            dictionary.reader.read(new DictionaryQuery(
                    dictionary.table("EXTERNAL_TAB$"), "OBJ#", row -> external.add(row.number("OBJ#"))));
        }
    }

    /** Whether the table, or a part of it, keeps rows in files outside the database. */
    boolean isExternal(TableRow table) {
        return table.has(TableRow.EXTERNAL)
                || external.contains(table.id())
                || heapParts(table).stream().anyMatch(part -> external.contains(part.id()));
    }

    /** A segment outweighs the flags that say that a table has none. */
    Storage storage(TableRow table, ObjectRow object) {
        if (heapParts(table).stream().anyMatch(part -> !part.rows().address().isAbsent())) {
            return table.storage();
        }
        boolean temporary = table.has(TableRow.TEMPORARY) || object.has(ObjectRow.TEMPORARY);
        return isExternal(table) ? Storage.EXTERNAL : temporary ? Storage.TEMPORARY : table.storage();
    }

    /**
     * In the order of the partitions.
     *
     * @throws Refusal if the dictionary's rows do not fit together
     */
    List<Part> of(TableRow table) {
        List<Part> own = heapParts(table);
        if (!table.has(TableRow.INDEX_ORGANIZED)) {
            return own;
        }
        IndexCatalog.TableIndex index = indexes.ofTable(table.id());
        TableRow overflowTable = overflows.get(table.baseObject());
        if (index == null || (table.has(TableRow.HAS_OVERFLOW) && overflowTable == null)) {
            throw Refusal.of(Reason.DAMAGED, "the dictionary does not list its index or its overflow");
        }
        boolean partitioned = table.has(TableRow.PARTITIONED);
        List<PartRow> leaves = partitioned ? indexes.partitionsOf(index.whole().id()) : List.of(index.whole());
        List<Part> overflow = overflowTable == null ? List.of() : heapParts(overflowTable);
        if (leaves.size() != own.size() || (overflowTable != null && overflow.size() != own.size())) {
            throw Refusal.of(Reason.DAMAGED, "its index or its overflow is not partitioned as it is");
        }
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            PartRow leaf = leaves.get(i).deferredIf(own.get(i).rows().deferred());
            parts.add(new Part(
                    own.get(i).id(),
                    0,
                    leaf,
                    overflow.isEmpty() ? null : overflow.get(i).rows()));
        }
        return parts;
    }

    /** How many objects in obj$ should be a table's partitions and subpartitions. */
    int objectCount(TableRow table) {
        return composites.getOrDefault(table.id(), List.of()).size()
                + heapParts(table).size();
    }

    private List<Part> heapParts(TableRow table) {
        if (!table.has(TableRow.PARTITIONED)) {
            PartRow whole = new PartRow(
                    table.id(),
                    table.dataObjectId(),
                    0,
                    0,
                    table.address(),
                    table.has(TableRow.DEFERRED),
                    table.version());
            return List.of(new Part(table.id(), 0, whole, null));
        }
        List<Part> parts = new ArrayList<>();
        for (PartRow partition : partitions.getOrDefault(table.id(), List.of())) {
            parts.add(new Part(partition.id(), 0, partition, null));
        }
        for (PartRow composite : composites.getOrDefault(table.id(), List.of())) {
            for (PartRow subpartition : subpartitions.getOrDefault(composite.id(), List.of())) {
                parts.add(new Part(subpartition.id(), composite.id(), subpartition, null));
            }
        }
        return parts;
    }
}
