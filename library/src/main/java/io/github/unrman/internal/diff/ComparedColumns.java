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
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of a difference, which are those of the later table, and how its rows are paired. */
final class ComparedColumns {
    private final TableDefinition then;
    private final TableDefinition now;
    private final Options reading;
    private final List<Column> later;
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
        later = asked.stages().input();
        earlierPlaces = later.stream().mapToInt(this::match).toArray();
        if (earlier.isEmpty()) {
            throw Refusal.usage("none of the chosen columns exists at both moments");
        }
        for (ColumnDefinition column : then.columns()) {
            if (!column.virtual() && now.column(column.name()) == null) {
                notes.add("Column " + Identifiers.quote(column.name()) + " was dropped, and is left out.");
            }
        }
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

    /** Whether unchanged blocks can be skipped: not if their columns are now defined otherwise, or are LOBs. */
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

    private int match(Column column) {
        StoredColumn stored = Objects.requireNonNull(
                Objects.requireNonNull(now.column(column.name())).stored());
        ColumnDefinition old = then.column(column.name());
        if (old == null || old.virtual() || !isComparable(old.type(), column.oracleType())) {
            notes.add("Column " + Identifiers.quote(column.name())
                    + " was added, and counts as NULL at the earlier moment.");
            sameBlockMeansSameRows &= stored.absentValue() == null
                    && stored.position() >= then.layout().width()
                    && !stored.lob();
            return -1;
        }
        sameBlockMeansSameRows &= old.stored() != null
                && isReadAlike(old.stored(), stored)
                && old.type().kind() == column.oracleType().kind();
        earlier.add(new Column(column.name(), old.type(), column.type()));
        return earlier.size() - 1;
    }

    private List<String> chooseKey(SnapshotTable table, List<String> given) {
        List<String> columns = given.isEmpty() ? table.primaryKey() : Names.all(given);
        for (String name : columns) {
            if (earlier.stream().anyMatch(column -> column.name().equals(name))) {
                continue;
            }
            if (given.isEmpty()
                    && (then.column(name) == null
                            || later.stream().anyMatch(column -> column.name().equals(name)))) {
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
                && !then.lob()
                && !now.lob();
    }
}
