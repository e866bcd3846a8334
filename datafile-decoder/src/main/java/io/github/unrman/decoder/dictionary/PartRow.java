package io.github.unrman.decoder.dictionary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A row of one of the tables that list partitions, subpartitions or indexes: an object that is part of another.
 *
 * @param place orders the parts of one parent
 */
record PartRow(
        long id,
        long dataObjectId,
        long parent,
        long place,
        SegmentAddress address,
        boolean deferred,
        RowVersion version) {
    private static final long DEFERRED = 0x10000;

    /** Reads the parts of some parents, in order. */
    static Map<Long, List<PartRow>> read(
            DataDictionary dictionary, String table, String parentColumn, String placeColumn, Set<Long> parents) {
        Map<Long, List<PartRow>> parts = new HashMap<>();
        if (parents.isEmpty()) {
            return parts;
        }
        String columns = "OBJ# DATAOBJ# TS# FILE# BLOCK# FLAGS " + parentColumn + " " + placeColumn;
        dictionary.reader.read(new DictionaryQuery(dictionary.table(table), columns, parentColumn, row -> {
            long parent = row.number(parentColumn);
            if (parents.contains(parent)) {
                parts.computeIfAbsent(parent, key -> new ArrayList<>())
                        .add(new PartRow(
                                row.number("OBJ#"),
                                row.number("DATAOBJ#", 0),
                                parent,
                                row.number(placeColumn),
                                SegmentAddress.read(row),
                                (row.flags("FLAGS") & DEFERRED) != 0,
                                row.version()));
            }
        }));
        parts.values().forEach(list -> list.sort(Comparator.comparingLong(PartRow::place)));
        return parts;
    }

    PartRow deferredIf(boolean tableIsDeferred) {
        return new PartRow(id, dataObjectId, parent, place, address, deferred || tableIsDeferred, version);
    }

    static Set<Long> idsOf(Map<Long, List<PartRow>> parts) {
        return parts.values().stream().flatMap(List::stream).map(PartRow::id).collect(Collectors.toSet());
    }
}
