package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeOverride;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns that a scan reads, and their types. */
public final class ColumnChoice {
    private final Map<String, ColumnDefinition> byName = new LinkedHashMap<>();
    private final List<ColumnDefinition> chosen = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Nothing selected means all that are stored. */
    public ColumnChoice(List<ColumnDefinition> declared, List<String> select, List<String> exclude) {
        for (ColumnDefinition column : declared) {
            byName.put(column.name(), column);
        }
        Set<String> excluded = new HashSet<>(known(exclude));
        for (String name : select.isEmpty() ? byName.keySet() : known(select)) {
            if (!excluded.contains(name)) {
                choose(find(name), !select.isEmpty());
            }
        }
        if (chosen.isEmpty()) {
            throw Refusal.usage("no column is left to export");
        }
    }

    /** The chosen columns, with overrides that are each {@code NAME=TYPE}. */
    public List<Column> columns(
            @Nullable TimestampUnit unit,
            boolean exact,
            List<String> overrides,
            boolean lobsAsPaths,
            Function<OracleType, ColumnType> usual) {
        Map<String, ColumnType> types = new HashMap<>();
        for (String text : overrides) {
            int equals = text.lastIndexOf('=');
            try {
                if (equals < 0) {
                    throw Refusal.usage("write it as NAME=TYPE, such as 'TOTAL=decimal(18,2)'");
                }
                ColumnDefinition column = find(Names.one(text.substring(0, equals)));
                types.put(column.name(), TypeOverride.of(text.substring(equals + 1), column.type(), unit));
            } catch (Refusal e) {
                throw e.about("the column type " + text);
            }
        }
        List<Column> columns = new ArrayList<>();
        for (ColumnDefinition column : chosen) {
            boolean path = lobsAsPaths && LobSink.takes(column.type());
            ColumnType mapped = path ? ColumnType.Simple.STRING : usual.apply(column.type());
            ColumnType type = types.getOrDefault(column.name(), mapped);
            Column typed = new Column(column.name(), column.type(), type, types.containsKey(column.name()));
            columns.add(typed.withLeaves(leaf -> {
                ColumnType own = typed.isNested() ? usual.apply(leaf.oracleType()) : leaf.type();
                if (own instanceof ColumnType.Timestamp time) {
                    own = new ColumnType.Timestamp(time.unit(), time.utc(), exact);
                }
                return new Column(leaf.name(), leaf.oracleType(), own, leaf.typeChosen());
            }));
        }
        return columns;
    }

    public List<String> names() {
        return chosen.stream().map(ColumnDefinition::name).toList();
    }

    public List<String> notes() {
        return notes;
    }

    private void choose(ColumnDefinition column, boolean named) {
        String quoted = Identifiers.quote(column.name());
        Obstacle obstacle = column.obstacle();
        if (column.virtual() && named) {
            throw Refusal.of(
                    Reason.UNSUPPORTED, "column " + quoted + " is virtual: Oracle computes it, so it is in no backup");
        } else if (column.virtual()) {
            notes.add("Column " + quoted + " is virtual, so it is in no backup and is left out.");
        } else if (obstacle != null) {
            throw obstacle.refusal()
                    .about("column " + quoted)
                    .advising(Remedy.use(Setting.EXCLUDE, quoted, "to get the other columns"));
        } else {
            chosen.add(column);
            if (column.invisible() && !named) {
                notes.add("Column " + quoted + " is exported, though Oracle's SELECT * leaves it out."
                        + (column.name().equals("ORA_ARCHIVE_STATE")
                                ? " So are the archived rows, in which it is not 0."
                                : ""));
            }
        }
    }

    private Set<String> known(List<String> lists) {
        Set<String> names = new LinkedHashSet<>();
        for (String name : Names.all(lists)) {
            names.add(find(name).name());
        }
        return names;
    }

    private ColumnDefinition find(String name) {
        ColumnDefinition column = byName.get(name);
        if (column == null) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "there is no column " + Identifiers.quote(name) + "." + NearNames.offer(name, byName.keySet()),
                    Remedy.see(Setting.LIST_COLUMNS, "lists the columns"));
        }
        return column;
    }
}
