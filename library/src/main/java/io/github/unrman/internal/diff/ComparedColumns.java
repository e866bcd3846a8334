package io.github.unrman.internal.diff;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a difference, which are those of the later table, and how its rows are paired. */
final class ComparedColumns {
    private static final Set<OracleType.Kind> STORED_LAST = Set.of(OracleType.Kind.LONG, OracleType.Kind.LONG_RAW);

    private final TableDefinition then;
    private final TableDefinition now;
    private final Options reading;
    private final List<Column> later;
    /** For each later column that the earlier table has too, its definition there. */
    private final Map<String, ColumnDefinition> counterparts = new HashMap<>();

    private final List<Column> earlier = new ArrayList<>();
    private final int[] earlierPlaces;
    private final List<String> key;
    private final boolean keepsRowIds;
    private final List<String> notes = new ArrayList<>();
    private boolean sameBlockMeansSameRows = true;

    ComparedColumns(SnapshotTable earlierTable, SnapshotTable laterTable, Options options) {
        then = earlierTable.definition();
        now = laterTable.definition();
        reading = Options.NONE.with(Option.BAD_VALUES_AS_NULL, options.get(Option.BAD_VALUES_AS_NULL));
        Request asked = Request.of(options, now.columns(), false);
        notes.addAll(asked.notes());
        now.columns().forEach(column -> counterparts.compute(column.name(), (name, none) -> counterpart(column)));
        Set<String> kept =
                counterparts.values().stream().map(ColumnDefinition::name).collect(Collectors.toSet());
        List<ColumnDefinition> dropped = then.columns().stream()
                .filter(column -> !column.virtual() && !kept.contains(column.name()))
                .toList();
        later = asked.stages().input().stream()
                .filter(column -> !options.get(Option.FORMAT).isForOracle() || isScripted(column, !dropped.isEmpty()))
                .toList();
        earlierPlaces = later.stream().mapToInt(this::match).toArray();
        if (earlier.isEmpty()) {
            throw Refusal.usage("none of the chosen columns exists at both moments");
        }
        dropped.forEach(
                column -> notes.add("Column " + Identifiers.quote(column.name()) + " was dropped, and is left out."));
        key = chooseKey(laterTable, options.get(TableDiff.KEY));
        boolean hasRowIds =
                Stream.of(then, now).noneMatch(table -> table.layout().storage() == Storage.INDEX_ORGANIZED);
        if (options.get(Option.ROWID) && !hasRowIds) {
            throw Refusal.usage("it is index-organized, so its rows have no ROWID", Remedy.omit(Setting.ROWID));
        }
        keepsRowIds = hasRowIds && now.dataObjectIds().containsAll(then.dataObjectIds());
        notes.add(
                !key.isEmpty()
                        ? "Rows are paired by "
                                + key.stream().map(Identifiers::quote).collect(Collectors.joining(", ")) + "."
                        : keepsRowIds
                                ? "Rows are paired by ROWID."
                                : "Rows have no key and no lasting ROWID, so an update shows as a delete and an insert.");
    }

    Request earlier() {
        return Request.over(reading, earlier, List.of());
    }

    Request later() {
        return Request.over(reading, later, List.of());
    }

    /** For each column, its place among the earlier table's, or -1 if that lacks it. */
    int[] earlierPlaces() {
        return earlierPlaces;
    }

    /** The columns that pair rows, or none if rows are paired by ROWID or content. */
    List<String> key() {
        return key;
    }

    /** Whether unchanged blocks can be skipped: not if their columns are now defined otherwise, or are LOBs or nested tables. */
    boolean sameBlockMeansSameRows() {
        return sameBlockMeansSameRows;
    }

    List<String> notes() {
        return notes;
    }

    RowCodec codec() {
        List<String> names = later.stream().map(Column::name).toList();
        RowCodec.Pairing pairing =
                !key.isEmpty() ? RowCodec.Pairing.KEY : keepsRowIds ? RowCodec.Pairing.ROWID : RowCodec.Pairing.CONTENT;
        return new RowCodec(
                later, pairing, key.stream().mapToInt(names::indexOf).toArray());
    }

    private @Nullable ColumnDefinition counterpart(ColumnDefinition column) {
        ColumnDefinition named = then.column(column.name());
        ColumnDefinition old = named == null ? beforeRename(column) : named;
        return old == null || old.virtual() || !isComparable(old.type(), column.type()) ? null : old;
    }

    /**
     * A drop moves all later columns down, so a column was renamed if it and a later one have kept their places. A LONG
     * proves nothing, since it stays last.
     */
    private @Nullable ColumnDefinition beforeRename(ColumnDefinition column) {
        int place = place(column);
        ColumnDefinition old = then.columns().stream()
                .filter(each -> place >= 0 && place(each) == place && now.column(each.name()) == null)
                .findFirst()
                .orElse(null);
        boolean proved = old != null
                && then.name().objectId() == now.name().objectId()
                && then.columns().stream()
                        .filter(each -> place(each) > place
                                && !STORED_LAST.contains(each.type().kind()))
                        .anyMatch(each -> place(now.column(each.name())) == place(each));
        return proved ? old : null;
    }

    private static int place(@Nullable ColumnDefinition column) {
        StoredColumn stored = column == null ? null : column.stored();
        return stored == null ? -1 : stored.position();
    }

    /** A script sets an added column to NULL, which must neither fail nor wipe out values that had another name. */
    private boolean isScripted(Column column, boolean anyDropped) {
        ColumnDefinition current = Objects.requireNonNull(now.column(column.name()));
        String name = Identifiers.quote(column.name());
        if (counterparts.containsKey(column.name())) {
            return true;
        } else if (anyDropped || then.columns().stream().anyMatch(old -> place(old) == place(current))) {
            throw Refusal.of(
                    Reason.DDL_IN_RANGE,
                    "column " + name
                            + " may be new, or an earlier one that was renamed or converted, so a script cannot tell which values it had",
                    Remedy.use(
                            Setting.EXCLUDE,
                            name,
                            "to leave it as it is, and to its default in rows that are put back"));
        } else if (current.notNull()) {
            notes.add("Column " + name + " was added and takes no NULL, so the script leaves it out.");
        }
        return !current.notNull();
    }

    private int match(Column column) {
        StoredColumn stored = Objects.requireNonNull(
                Objects.requireNonNull(now.column(column.name())).stored());
        ColumnDefinition old = counterparts.get(column.name());
        if (old == null) {
            notes.add("Column " + Identifiers.quote(column.name())
                    + " was added, and counts as NULL at the earlier moment.");
            sameBlockMeansSameRows &= stored.absentValue() == null
                    && stored.position() >= then.layout().width()
                    && !stored.reachesOutsideRow();
            return -1;
        }
        sameBlockMeansSameRows &= old.stored() != null
                && isReadAlike(old.stored(), stored)
                && old.type().kind() == column.oracleType().kind();
        if (!old.name().equals(column.name())) {
            notes.add("Column " + Identifiers.quote(column.name()) + " was " + Identifiers.quote(old.name())
                    + " at the earlier moment.");
        }
        earlier.add(new Column(old.name(), old.type(), column.type()));
        return earlier.size() - 1;
    }

    private List<String> chooseKey(SnapshotTable table, List<String> given) {
        List<String> columns = given.isEmpty() ? table.primaryKey() : Names.all(given);
        for (String name : columns) {
            boolean inBoth = counterparts.containsKey(name);
            if (inBoth && later.stream().anyMatch(column -> column.name().equals(name))) {
                continue;
            }
            if (given.isEmpty() && !inBoth) {
                return List.of();
            }
            throw Refusal.usage(
                    "the key's column " + Identifiers.quote(name) + " is not among the chosen columns of both moments",
                    Remedy.use(Setting.KEY, "to pair rows by others"),
                    Remedy.see(Setting.LIST_COLUMNS, "lists the columns"));
        }
        return columns;
    }

    /** A column of the same name and another kind of value was dropped and added anew. */
    private static boolean isComparable(OracleType then, OracleType now) {
        return then.kind() == now.kind() || TypeMapping.of(then, null).equals(TypeMapping.of(now, null));
    }

    private static boolean isReadAlike(StoredColumn then, StoredColumn now) {
        ColumnDefault a = then.absentValue();
        ColumnDefault b = now.absentValue();
        boolean sameDefault = (a == null || b == null)
                ? a == null && b == null
                : Arrays.equals(a.value(), b.value())
                        && a.guardPosition() == b.guardPosition()
                        && a.guardBit() == b.guardBit();
        return sameDefault
                && then.position() == now.position()
                && then.charset().equals(now.charset())
                && !then.reachesOutsideRow()
                && !now.reachesOutsideRow()
                && Objects.equals(then.object(), now.object());
    }
}
