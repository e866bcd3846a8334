package io.github.unrman.redo.change;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.redo.Recovery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table between two SCNs, as the dictionary tells of it.
 *
 * @param table its last definition
 * @param segments all that it had
 * @param truncations the SCNs at which it was emptied
 */
public record TableLife(TableDefinition table, List<SegmentRef> segments, List<Long> truncations) {
    /** A table that no DDL changes, such as a data object that is read without a dictionary. */
    public static TableLife unchanged(TableDefinition table) {
        return new TableLife(table, List.copyOf(segmentsOf(table).values()), List.of());
    }

    /**
     * Follows a table from just before one SCN to another. A TRUNCATE gives it a new segment, whose SCN is found by
     * bisection, since the logs need not hold the statement.
     *
     * @param definer gives null for an SCN at which the table does not exist; it does at one of the two ends
     * @param atStart the table just before the first SCN, if that is known without the definer
     */
    public static TableLife follow(
            Recovery recovery,
            LongFunction<@Nullable TableDefinition> definer,
            @Nullable TableDefinition atStart,
            long from,
            long to) {
        TableDefinition atEnd = definer.apply(to);
        TableDefinition current = atStart != null ? atStart : definer.apply(from - 1);
        long backupEnd = Recovery.earliest(recovery.backup());
        List<TableDefinition> versions =
                new ArrayList<>(Stream.ofNullable(current).toList());
        List<Long> truncations = new ArrayList<>();
        for (long scn = from - 1; !marks(current).equals(marks(atEnd)); ) {
            TableDefinition next = atEnd;
            long high = to;
            while (scn + 1 < high) {
                // Redo cannot take the dictionary back, so moments within the backup are tried last.
                long middle = scn < backupEnd && backupEnd < high ? backupEnd : (scn + high) >>> 1;
                TableDefinition found = definer.apply(middle);
                if (marks(found).equals(marks(current))) {
                    scn = middle;
                    current = found;
                } else {
                    high = middle;
                    next = found;
                }
            }
            scn = high;
            versions.addAll(Stream.of(current, next).filter(Objects::nonNull).toList());
            if (next == null && current != null && current.layout().storage() == Storage.CLUSTERED) {
                throw split(scn, "was dropped from its cluster");
            }
            if (next != null && replacesSegment(recovery, current, next, scn)) {
                truncations.add(scn);
            }
            current = next;
        }
        versions.addAll(Stream.ofNullable(atEnd).toList());
        TableDefinition last = versions.get(versions.size() - 1);
        Map<Integer, SegmentRef> segments = new TreeMap<>();
        for (TableDefinition version : versions) {
            requireSameLayout(version, last);
            segments.putAll(segmentsOf(version));
        }
        return new TableLife(last, List.copyOf(segments.values()), truncations);
    }

    /** The data object of each index segment's overflow. */
    Map<Integer, Integer> overflows() {
        Map<Integer, Integer> overflows = new HashMap<>();
        for (Partition partition : table.partitions()) {
            if (partition.segment() != null && partition.overflow() != null) {
                overflows.put(
                        partition.segment().dataObjectId(), partition.overflow().dataObjectId());
            }
        }
        return overflows;
    }

    private static boolean replacesSegment(
            Recovery recovery, @Nullable TableDefinition before, TableDefinition after, long scn) {
        Map<Integer, SegmentRef> old = before == null ? Map.of() : segmentsOf(before);
        for (SegmentRef segment : segmentsOf(after).values()) {
            if (!old.containsKey(segment.dataObjectId())
                    && !recovery.asOf(scn).map(segment, false).claims().isEmpty()) {
                throw split(
                        scn, "got a segment that already had rows, as after CREATE TABLE AS SELECT, MOVE or EXCHANGE");
            }
        }
        boolean replaced = !segmentsOf(after).keySet().containsAll(old.keySet());
        if (replaced && after.partitioned()) {
            throw split(scn, "had a partition truncated, dropped or moved");
        }
        return replaced;
    }

    private static void requireSameLayout(TableDefinition earlier, TableDefinition last) {
        Map<String, Integer> positions = new HashMap<>();
        last.columns().forEach(column -> positions.put(column.name(), position(column)));
        boolean moved = earlier.columns().stream()
                .anyMatch(column -> positions.getOrDefault(column.name(), position(column)) != position(column));
        if (moved || earlier.layout().width() > last.layout().width()) {
            throw Refusal.of(
                    Reason.DDL_IN_RANGE,
                    "a column was dropped between those SCNs, which moves the others",
                    Remedy.use(Setting.TO, "for the changes before that"),
                    Remedy.use(Setting.FROM, "for those after it"));
        }
    }

    private static int position(ColumnDefinition column) {
        return column.stored() == null ? -1 : column.stored().position();
    }

    private static Refusal split(long scn, String what) {
        return Refusal.of(
                Reason.DDL_IN_RANGE,
                "at SCN " + scn + " it " + what + ", which cannot be told as changes to rows",
                Remedy.use(Setting.TO, scn - 1, ""),
                Remedy.use(Setting.FROM, scn + 1, ""));
    }

    /** What differs after DDL that matters. The time of DDL shows a partition that came and went. */
    private static List<Object> marks(@Nullable TableDefinition table) {
        if (table == null) {
            return List.of();
        }
        DefinitionOrigin origin = table.origin();
        return List.of(segmentsOf(table).keySet(), table.partitioned() && origin != null ? origin.lastChange() : "");
    }

    private static Map<Integer, SegmentRef> segmentsOf(TableDefinition table) {
        Map<Integer, SegmentRef> segments = new TreeMap<>();
        for (Partition partition : table.partitions()) {
            Obstacle.requireNone(partition.obstacle());
            if (partition.segment() != null) {
                segments.put(partition.segment().dataObjectId(), partition.segment());
            }
            if (partition.overflow() != null) {
                segments.put(partition.overflow().dataObjectId(), partition.overflow());
            }
        }
        return segments;
    }
}
