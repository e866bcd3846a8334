package io.github.unrman.live.load;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.live.JdbcServer;
import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.schema.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads one table or many in a single transaction, on one thread. The target changes only at {@link #finish}. */
public final class DatabaseLoad implements AutoCloseable {
    /**
     * How to load.
     *
     * @param many whether there may be several tables, whose rows then arrive in any order
     * @param before a script to run first
     * @param after a script to run last
     */
    public record Settings(LoadMode mode, boolean many, boolean dryRun, String before, String after) {}

    private static final Pattern PART = Pattern.compile("\"[^\"]*\"|[^.\\s]+");

    private final TargetSession session;
    private final Settings settings;
    private final Map<TargetName, TableLoad> tables = new LinkedHashMap<>();
    private final Set<String> schemas = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private boolean begun;

    public DatabaseLoad(JdbcServer server, Settings settings) {
        this.settings = settings;
        session = new TargetSession(server, settings.dryRun());
    }

    public Dialect dialect() {
        return session.dialect;
    }

    /** The target's name for a table of the source. */
    public TargetName nameFor(String owner, String table) {
        return new TargetName(dialect().spell(owner), dialect().spell(table));
    }

    /** Takes {@code [SCHEMA.]NAME} by the target's rules. */
    public TargetName nameOf(String typed) {
        List<String> parts = parts(typed, 2);
        return parts.size() == 1
                ? new TargetName(session.currentSchema(), parts.get(0))
                : new TargetName(parts.get(0), parts.get(1));
    }

    public String schemaOf(String typed) {
        return parts(typed, 1).get(0);
    }

    /** Starts an attempt at a table, which must be discarded before another. */
    public TableLoad begin(TargetName name, TableLoad.Source source) {
        if (tables.containsKey(name)) {
            throw Refusal.usage("two tables would both go into " + name);
        }
        if (!begun) {
            begun = true;
            dialect().statementsOf(settings.before()).forEach(session::change);
        }
        // In Oracle a schema is a user, which is not ours to make.
        if (dialect().hasTransactionalDdl() && schemas.add(name.schema()) && !session.hasSchema(name.schema())) {
            session.change("CREATE SCHEMA " + TargetName.quoted(name.schema()));
        }
        TableLoad table = new TableLoad(session, settings, name, source);
        tables.put(name, table);
        return table;
    }

    public void discard(TableLoad table) {
        tables.remove(table.name);
        table.discard();
    }

    /**
     * Makes all tables count.
     *
     * @param definitions gives the source of a created table's keys and indexes, or null
     */
    public void finish(Function<TableLoad, @Nullable TableSchema> definitions) {
        Map<TableLoad, TableSchema> defined = new LinkedHashMap<>();
        List<TableLoad> created =
                tables.values().stream().filter(TableLoad::created).toList();
        created.forEach(table -> defined.compute(table, (same, none) -> definitions.apply(table)));
        // Oracle commits at each DDL statement, so all that may fail comes before the first change to a table of the
        // user's.
        new CreatedKeys(session, defined, notes).add(settings.many());
        applyStaged();
        for (TableLoad table : created) {
            if (!table.holder.equals(table.name)) {
                session.rename(table.holder, table.name);
            }
        }
        dialect().statementsOf(settings.after()).forEach(session::change);
        session.commit();
    }

    /** Those that change the target, in order. */
    public List<String> statements() {
        return List.copyOf(session.statements);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public void close() {
        session.close();
    }

    private void applyStaged() {
        List<TableLoad> childrenFirst = new ArrayList<>();
        Set<TargetName> met = new HashSet<>();
        tables.values().forEach(table -> addAfterChildren(table, met, childrenFirst));
        if (childrenFirst.size() > 1) {
            // Tables in a cycle have no order that works, unless their keys can wait.
            session.change("SET CONSTRAINTS ALL DEFERRED");
        }
        if (settings.mode() == LoadMode.OVERWRITE && !childrenFirst.isEmpty()) {
            childrenFirst.forEach(table -> table.requireNoChildBut(met));
            dialect()
                    .emptying(childrenFirst.stream().map(TableLoad::name).toList())
                    .forEach(session::change);
        }
        Collections.reverse(childrenFirst);
        childrenFirst.forEach(TableLoad::apply);
    }

    private void addAfterChildren(@Nullable TableLoad table, Set<TargetName> met, List<TableLoad> order) {
        if (table != null && table.way == TableLoad.Way.STAGED && met.add(table.name)) {
            table.children.forEach(child -> addAfterChildren(tables.get(child), met, order));
            order.add(table);
        }
    }

    private List<String> parts(String typed, int most) {
        List<String> names = Identifiers.parse(typed);
        if (names.size() > most) {
            throw Refusal.usage(
                    "'" + typed + "' is not the name of a " + (most == 1 ? "schema" : "table, as [SCHEMA.]NAME"));
        }
        List<String> parts = new ArrayList<>();
        PART.matcher(typed).results().forEach(part -> {
            String name = names.get(parts.size());
            String spelt = dialect().spell(name);
            parts.add(part.group().startsWith("\"") ? name : spelt);
        });
        return parts;
    }
}
