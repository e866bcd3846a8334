package io.github.unrman.redo.history;

import io.github.unrman.block.data.Xid;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.index.Transactions;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the SCNs at which the table of one name was defined anew, by bisection, since the logs need not hold DDL's text. */
final class DdlSearch {
    /** The data object of obj$. */
    private static final int OBJECTS = 18;

    /** The table is null while none has the name. */
    record Version(long scn, @Nullable TableDefinition table) {}

    private final LongFunction<@Nullable TableDefinition> definer;
    private final List<Version> versions = new ArrayList<>();

    private DdlSearch(LongFunction<@Nullable TableDefinition> definer) {
        this.definer = definer;
    }

    /** The version at one SCN, and each later one up to another. */
    static List<Version> between(
            Recovery recovery, String name, LongFunction<@Nullable TableDefinition> definer, long first, long last) {
        DdlSearch found = new DdlSearch(definer);
        Version previous = found.at(first);
        found.versions.add(previous);
        // A table that came and went would otherwise not be seen.
        NavigableSet<Long> probes = namings(recovery, name, last);
        probes.add(last);
        for (long scn : probes.tailSet(first, false)) {
            Version next = found.at(scn);
            found.search(previous, next);
            previous = next;
        }
        return found.versions;
    }

    static List<String> columnsOf(TableDefinition table) {
        return table.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    private Version at(long scn) {
        return new Version(scn, definer.apply(scn));
    }

    private void search(Version low, Version high) {
        if (identity(low.table()).equals(identity(high.table()))) {
            return;
        }
        if (low.scn() + 1 == high.scn()) {
            versions.add(high);
            return;
        }
        Version middle = at((low.scn() + high.scn()) >>> 1);
        search(low, middle);
        search(middle, high);
    }

    private static List<Object> identity(@Nullable TableDefinition table) {
        if (table == null) {
            return List.of();
        }
        DefinitionOrigin origin = table.origin();
        return List.of(
                table.name().objectId(),
                table.dataObjectIds(),
                columnsOf(table),
                origin == null ? "" : origin.lastChange());
    }

    /** The ends of the transactions that gave any object this name. */
    private static NavigableSet<Long> namings(Recovery recovery, String name, long last) {
        byte[] wanted = name.getBytes(StandardCharsets.UTF_8);
        TreeSet<Long> ends = new TreeSet<>();
        try (Sorter sorter = new Sorter()) {
            SortedEntries found = recovery.index()
                    .logs()
                    .indexAgain(new int[] {OBJECTS}, sorter, buffer -> (record, position) -> {
                        while (record.next()) {
                            if (record.dataObjectId() == OBJECTS
                                    && Operation.layer(record.operation()) == Operation.ROW_LAYER
                                    && !record.isEncrypted()
                                    && record.fields().stream()
                                            .anyMatch(field ->
                                                    Arrays.equals(field.copy().data(), wanted))) {
                                buffer.add(position, record.file(), 0);
                            }
                        }
                    });
            for (long entry = 0; entry < found.size(); entry++) {
                for (RedoRecord record = recovery.index().logs().record(found.key(entry)); record.next(); ) {
                    if (record.operation() == Operation.ADD_UNDO && !record.isEncrypted()) {
                        Xid xid = new UndoAddition(record.fields()).xid();
                        Transactions.Event end =
                                recovery.index().transactions().end((int) found.order(entry), xid, record.scn(), last);
                        ends.add(end == null ? last : end.scn());
                    }
                }
            }
        }
        return ends;
    }
}
