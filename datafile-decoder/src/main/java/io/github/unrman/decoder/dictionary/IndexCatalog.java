package io.github.unrman.decoder.dictionary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indexes that hold rows or LOB addresses for some tables, and their partitions. */
final class IndexCatalog {
    private static final int HOLDS_TABLE = 4;
    private static final int OF_LOB = 8;

    /**
     * The index of an index-organized table.
     *
     * @param key the internal numbers of its key columns, by their place in the key
     */
    record TableIndex(PartRow whole, Map<Integer, Integer> key) {}

    private final Map<Long, TableIndex> ofTables = new HashMap<>();
    private final Map<Long, PartRow> byId = new HashMap<>();
    private final Map<Long, List<PartRow>> partitions;

    IndexCatalog(DataDictionary dictionary, Set<Long> tables) {
        if (tables.isEmpty()) {
            partitions = Map.of();
            return;
        }
        Map<Long, Map<Integer, Integer>> keys = new HashMap<>();
        dictionary.reader.read(
                new DictionaryQuery(
                        dictionary.bootstrap.table("IND$"), "OBJ# DATAOBJ# BO# TS# FILE# BLOCK# TYPE#", "BO#", row -> {
                            int type = row.integer("TYPE#");
                            if ((type == HOLDS_TABLE || type == OF_LOB) && tables.contains(row.number("BO#"))) {
                                add(row, keys.computeIfAbsent(row.number("OBJ#"), id -> new TreeMap<>()));
                            }
                        }),
                new DictionaryQuery(dictionary.bootstrap.table("ICOL$"), "OBJ# BO# POS# INTCOL#", "BO#", row -> {
                    if (tables.contains(row.number("BO#"))) {
                        keys.computeIfAbsent(row.number("OBJ#"), id -> new TreeMap<>())
                                .put(row.integer("POS#"), row.integer("INTCOL#"));
                    }
                }));
        Set<Long> partitioned = byId.values().stream()
                .filter(index -> index.address().isAbsent())
                .map(PartRow::id)
                .collect(Collectors.toSet());
        partitions = PartRow.read(dictionary, "INDPART$", "BO#", "PART#", partitioned);
        Set<Long> composite = PartRow.idsOf(PartRow.read(dictionary, "INDCOMPART$", "BO#", "PART#", partitioned));
        Stream.of(partitions, PartRow.read(dictionary, "INDSUBPART$", "POBJ#", "SUBPART#", composite))
                .flatMap(parts -> parts.values().stream())
                .flatMap(List::stream)
                .forEach(part -> byId.put(part.id(), part));
    }

    @Nullable
    TableIndex ofTable(long table) {
        return ofTables.get(table);
    }

    /** An index, or a partition of one. */
    @Nullable
    PartRow byId(long id) {
        return byId.get(id);
    }

    List<PartRow> partitionsOf(long index) {
        return partitions.getOrDefault(index, List.of());
    }

    private void add(DictionaryRow row, Map<Integer, Integer> key) {
        PartRow index = new PartRow(
                row.number("OBJ#"),
                row.number("DATAOBJ#", 0),
                row.number("BO#"),
                0,
                SegmentAddress.read(row),
                false,
                row.version());
        byId.put(index.id(), index);
        if (row.integer("TYPE#") == HOLDS_TABLE) {
            ofTables.put(index.parent(), new TableIndex(index, key));
        }
    }
}
