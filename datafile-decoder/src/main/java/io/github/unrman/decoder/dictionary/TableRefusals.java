package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reasons, in a table's own dictionary rows, why none of it can be read. Each throws an input refusal. */
final class TableRefusals {
    private TableRefusals() {}

    static void checkKind(
            TableRow table, Storage storage, ObjectRow object, List<ColumnRow> columns, boolean pluggable) {
        refuseIf(storage == Storage.EXTERNAL, "it is an external table, whose rows are outside the database");
        refuseIf(storage == Storage.TEMPORARY, "it is a temporary table, whose rows are never backed up");
        refuseIf(
                pluggable && object.has(ObjectRow.DATA_LINK),
                "it is a data link, whose rows are in the root container");
        refuseIf(
                pluggable && object.has(ObjectRow.EXTENDED_DATA_LINK),
                "it is an extended data link, which has more rows in the application root");

        refuseIf(table.has(TableRow.OVERFLOW), "it is the overflow of an index-organized table; export that table");
        refuseIf(
                columns.stream().anyMatch(column -> column.has(ColumnRow.BEING_DROPPED)),
                "one of its columns was being dropped, so its rows are of two shapes");
    }

    /** Needs all of the table's columns. */
    static void checkColumns(List<ColumnRow> columns, IndexCatalog.@Nullable TableIndex index) {
        Map<Integer, Integer> positions = new HashMap<>();
        columns.forEach(column -> positions.put(column.internalNumber(), column.position()));
        refuseIf(positions.size() != columns.size(), "the dictionary lists one of its columns twice");
        if (index != null) {
            int place = 0;
            for (int column : index.key().values()) {
                refuseIf(positions.getOrDefault(column, -1) != place++, "its key columns are not stored first");
            }
            refuseIf(place == 0, "the dictionary does not list its key columns");
        }
    }

    /**
     * A hash cluster's rows may or may not store their own key. If the last column cannot be NULL, every row is full, so
     * one that did would be too wide, and the scan would refuse it.
     */
    static void checkHashed(@Nullable ColumnRow last) {
        refuseIf(
                last == null || !last.notNull() || last.has(ColumnRow.ADDED_WITH_DEFAULT),
                "it is in a hash cluster, and with a last column that may be NULL nothing shows whether its rows store"
                        + " their key");
    }

    static void refuseIf(boolean unsupported, String problem) {
        if (unsupported) {
            throw Refusal.of(Reason.UNSUPPORTED, problem);
        }
    }
}
