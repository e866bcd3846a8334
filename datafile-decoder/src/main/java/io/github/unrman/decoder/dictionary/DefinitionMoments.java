package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Scn;
import io.github.unrman.decoder.dictionary.PartCatalog.Part;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.SegmentOrigin;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what the rows of a table's definition tell of the moments for which they hold. */
final class DefinitionMoments {
    private static final List<String> PARTITION_LISTS = List.of("TABPART$", "TABCOMPART$", "TABSUBPART$");

    private DefinitionMoments() {}

    static DefinitionOrigin of(
            DataDictionary dictionary,
            TableRow table,
            List<ColumnRow> columns,
            List<Part> parts,
            @Nullable String timeZone) {
        DictionaryReader reader = dictionary.reader;
        ObjectRow object = dictionary.object(table.id());
        int doubts = object.version().settled() ? 0 : Cells.NEWER;
        if (table.has(TableRow.PARTITIONED)) {
            // Partitions are listed twice, and the lists agree. One that was dropped could be gone from both.
            boolean mayLackPartitions =
                    reader.mayLackRows("OBJ$") && PARTITION_LISTS.stream().anyMatch(reader::mayLackRows);
            doubts = object.version().doubts() | (mayLackPartitions ? Cells.UNTRACEABLE : 0);
        }
        // No block of the table confirms its name.
        doubts |=
                object.mayHaveLaterName(reader.checkpoint()) ? object.version().doubts() : 0;
        doubts |= columns.size() != table.columnCount() ? Cells.LOCKED : 0;
        long columnsScn = 0;
        for (ColumnRow column : columns) {
            doubts |= column.version().doubts();
            columnsScn = Math.max(columnsScn, column.version().unchangedSince());
        }
        LocalDateTime lastChange = object.lastChange();
        List<SegmentOrigin> segments = new ArrayList<>();
        for (Part part : parts) {
            ObjectRow own = dictionary.object(part.id());
            lastChange = own.lastChange().isAfter(lastChange) ? own.lastChange() : lastChange;
            segments.add(originOf(part, own));
        }
        return new DefinitionOrigin(
                reader.checkpoint(),
                lastChange,
                doubts,
                reader.unsettledCause(),
                columnsScn,
                object.version().unchangedSince(),
                segments,
                (table.flags() & TableRow.ROW_MOVEMENT) != 0,
                reader.undo,
                reader.salvaging() ? reader.losses() : List.of(),
                timeZone);
    }

    /** That of a table with no tab$ row, which may have one at another moment. */
    static DefinitionOrigin ofIncomplete(DictionaryReader reader) {
        return new DefinitionOrigin(
                reader.checkpoint(),
                LocalDateTime.MIN,
                Cells.UNTRACEABLE,
                null,
                Scn.NONE,
                Scn.NONE,
                List.of(),
                false,
                reader.undo,
                List.of(),
                null);
    }

    /** Statistics jobs keep changing the row with the address. The obj$ row repeats its data object id, and is left alone. */
    private static SegmentOrigin originOf(Part part, ObjectRow object) {
        PartRow placed = part.rows();
        boolean agree = object.dataObjectId() == placed.dataObjectId();
        long since = Math.min(settledSince(placed.version()), agree ? settledSince(object.version()) : Scn.NONE);
        return new SegmentOrigin(
                since,
                agree || placed.version().settled() ? object.lastChange() : null,
                placed.dataObjectId() == part.id());
    }

    private static long settledSince(RowVersion row) {
        return row.settled() ? row.unchangedSince() : Scn.NONE;
    }
}
