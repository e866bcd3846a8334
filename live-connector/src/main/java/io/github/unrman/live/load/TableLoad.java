package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table's way into the target. Nothing of it shows before its {@link DatabaseLoad} is finished. */
public final class TableLoad {
    /** Where the rows go first. */
    enum Way {
        /** Into a new table, which in Oracle has a scratch name until the end. */
        CREATED,
        /** Into the table itself. */
        DIRECT,
        /** Into a scratch table, from which they are merged, or inserted after their parents. */
        STAGED
    }

    /**
     * What is to be loaded.
     *
     * @param notNull the columns that are created so
     * @param key the columns by which rows are matched, or empty for the target's primary key
     * @param sourceKey the source's primary key, for a target that has none
     */
    public record Source(
            List<Column> columns, Set<String> notNull, List<String> key, Supplier<List<String>> sourceKey) {}

    private static final String SAVEPOINT = "unrman_load";

    final TargetName name;
    final Way way;
    /** The table that takes the rows. */
    final TargetName holder;

    final List<TargetName> children;

    private final TargetSession session;
    private final LoadMode mode;
    private final Source source;
    private final List<TargetColumn> columns;
    private final List<String> key;
    private final String writing;
    private final boolean writes;
    private final int firstStatement;
    private long rows;
    private long inserted;
    private long updated;

    /** Only a table that is loaded alone takes its rows directly. */
    TableLoad(TargetSession session, DatabaseLoad.Settings settings, TargetName name, Source source) {
        this.session = session;
        this.name = name;
        this.source = source;
        mode = settings.mode();
        firstStatement = session.statements.size();
        List<String> existing = session.columnNames(name);
        UnaryOperator<List<TargetColumn>> described = found -> session.dialect.takesCopyText()
                ? found
                : new TargetTypes(session, settings.dryRun()).describe(source.columns(), found);
        if (existing.isEmpty()) {
            way = Way.CREATED;
            children = List.of();
            key = List.of();
            columns = described.apply(
                    source.columns().stream().map(session.dialect::columnFor).toList());
            holder = session.dialect.hasTransactionalDdl() ? name : session.claimScratch(name, false);
            create();
        } else if (mode == LoadMode.CREATE) {
            throw Refusal.of(
                    Reason.OUTPUT_EXISTS,
                    "the target has a table " + name + " already",
                    Remedy.use(Setting.INTO, "to name a new one"),
                    Remedy.use(Setting.MODE, "to add to its rows or replace them"));
        } else {
            children = session.children(name);
            columns = described.apply(session.columns(
                    name,
                    source.columns().stream()
                            .map(column -> match(column.name(), existing))
                            .toList()));
            key = mode.needsKey() ? key() : List.of();
            // A row may come before the row of the same table that it points to.
            way = !settings.many() && !mode.needsKey() && !children.contains(name) ? Way.DIRECT : Way.STAGED;
            holder = way == Way.DIRECT ? name : session.claimScratch(name, mode.needsKey());
            open();
        }
        writes = !settings.dryRun() || !key.isEmpty();
        writing = session.dialect.writing(holder, source.columns(), columns);
        session.statements.add(writing);
    }

    public TargetName name() {
        return name;
    }

    /** Those that take the source's columns, in the same order. */
    public List<TargetColumn> columns() {
        return columns;
    }

    public boolean created() {
        return way == Way.CREATED;
    }

    /** Known once the load is finished, as is {@link #updated}. */
    public long inserted() {
        return key.isEmpty() ? rows : inserted;
    }

    public long updated() {
        return updated;
    }

    public void write(Dialect.Rows part, long count) {
        if (!session.dialect.takesCopyText()) {
            session.repertoire.require(source.columns(), columns, part.values());
        }
        if (writes) {
            session.write(writing, source.columns(), part);
        }
        rows += count;
    }

    /** The column that takes one of the source, or null if that is not loaded. */
    @Nullable
    TargetColumn columnOf(String sourceName) {
        return IntStream.range(0, columns.size())
                .filter(place -> source.columns().get(place).name().equals(sourceName))
                .mapToObj(columns::get)
                .findFirst()
                .orElse(null);
    }

    /** Takes back this attempt. */
    void discard() {
        if (writes && !session.hasFailed()) {
            String purge = session.dialect.hasTransactionalDdl() ? "" : " PURGE";
            session.execute(way == Way.DIRECT ? "ROLLBACK TO SAVEPOINT " + SAVEPOINT : "DROP TABLE " + holder + purge);
        }
        session.statements
                .subList(firstStatement, session.statements.size())
                .removeIf(sql -> sql.contains(holder.toString()));
    }

    /** Moves staged rows into the table. */
    void apply() {
        String names = TargetName.list(names());
        String insert = "INSERT INTO " + name + " (" + names + ")" + session.dialect.insertClause() + " SELECT " + names
                + " FROM ";
        if (key.isEmpty()) {
            session.change(insert + holder);
            return;
        }
        requireDistinctKeys();
        String match = key.stream()
                .map(TargetName::quoted)
                .map(column -> "t." + column + " = s." + column)
                .collect(Collectors.joining(" AND "));
        String absent = holder + " s WHERE NOT EXISTS (SELECT 1 FROM " + name + " t WHERE " + match + ")";
        inserted = session.count(absent);
        List<String> others =
                names().stream().filter(column -> !key.contains(column)).toList();
        if (mode == LoadMode.UPSERT && !others.isEmpty()) {
            session.change(session.dialect.updating(name, holder, match, others));
            updated = rows - inserted;
        }
        session.change(insert + absent);
    }

    private void create() {
        List<String> items = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            boolean notNull = source.notNull().contains(source.columns().get(i).name());
            items.add(TargetName.quoted(columns.get(i).name()) + " "
                    + columns.get(i).type() + (notNull ? " NOT NULL" : ""));
        }
        session.change("CREATE TABLE " + holder + " (" + String.join(", ", items) + ")"
                + session.dialect.storageOf(source.columns(), columns));
    }

    private void open() {
        if (way == Way.DIRECT) {
            session.execute("SAVEPOINT " + SAVEPOINT);
            if (mode == LoadMode.OVERWRITE) {
                requireNoChildBut(Set.of());
                session.dialect.emptying(List.of(name)).forEach(session::change);
            }
            return;
        }
        String create = "CREATE TABLE " + holder + session.dialect.storageOf(source.columns(), columns) + " AS SELECT "
                + TargetName.list(names()) + " FROM " + name + " WHERE 1 = 0";
        if (mode.needsKey()) {
            // A dry run needs it too, to count the rows that are missing.
            session.statements.add(create);
            session.execute(create);
        } else {
            session.change(create);
        }
    }

    /** Emptying a parent would fail, or by a cascade change a table that was not named. */
    void requireNoChildBut(Set<TargetName> emptied) {
        for (TargetName child : children) {
            if (!emptied.contains(child)) {
                throw Refusal.usage(
                        "the rows of " + name + " cannot be replaced, since " + child + " has a foreign key to it",
                        Remedy.use(Setting.MODE, "upsert", "to merge them"));
            }
        }
    }

    private List<String> key() {
        List<String> own = session.primaryKey(name);
        List<String> wanted = !source.key().isEmpty()
                ? source.key()
                : own.isEmpty() ? source.sourceKey().get() : own;
        if (wanted.isEmpty()) {
            throw Refusal.usage(
                    name + " has no primary key to match rows by", Remedy.use(Setting.KEY, "to name the columns"));
        }
        for (String column : wanted) {
            if (names().stream().noneMatch(column::equalsIgnoreCase)) {
                throw Refusal.usage("the key's column " + column + " is not among those that are loaded into " + name);
            }
        }
        return wanted.stream().map(column -> match(column, names())).toList();
    }

    private void requireDistinctKeys() {
        String list = TargetName.list(key);
        String incomplete = key.stream()
                .map(column -> " OR " + TargetName.quoted(column) + " IS NULL")
                .collect(Collectors.joining());
        long unfit = session.count("(SELECT " + list + " FROM " + holder + " GROUP BY " + list + " HAVING COUNT(*) > 1"
                + incomplete + ") k");
        if (unfit > 0) {
            throw Refusal.of(
                    Reason.BAD_VALUE,
                    "the rows for " + name + " cannot be matched by (" + list + "): " + unfit
                            + " of its values are NULL or in several rows",
                    Remedy.use(Setting.KEY, "to name other columns"),
                    Remedy.use(Setting.QUERY, "to choose among the rows"));
        }
    }

    /** By the same spelling, by the target's own, or else by the only one that differs in letter case. */
    private String match(String column, List<String> existing) {
        List<String> alike = existing.stream().filter(column::equalsIgnoreCase).toList();
        if (alike.size() == 1) {
            return alike.get(0);
        }
        String spelt = alike.contains(column) ? column : session.dialect.spell(column);
        if (!alike.contains(spelt)) {
            throw Refusal.usage(name + " has no column " + column, Remedy.use(Setting.EXCLUDE, "to leave it out"));
        }
        return spelt;
    }

    private List<String> names() {
        return columns.stream().map(TargetColumn::name).toList();
    }
}
