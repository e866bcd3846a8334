package io.github.unrman.internal.load;

import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.batch.Batch;
import io.github.unrman.internal.batch.BatchTables;
import io.github.unrman.internal.batch.BatchTarget;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.live.JdbcServer;
import io.github.unrman.live.load.DatabaseLoad;
import io.github.unrman.live.load.TableLoad;
import io.github.unrman.live.load.TargetName;
import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Loads one table or a batch. Any refusal leaves all of the target as it was. */
public final class Loader implements AutoCloseable {
    public static final Option<LoadMode> MODE = Option.of("mode", LoadMode.CREATE);
    public static final Option<String> INTO = Option.of("into", null);
    public static final Option<List<String>> KEY = Option.of("key", List.of());
    public static final Option<Boolean> DRY_RUN = Option.of("dryRun", false);
    public static final Option<String> PRE_SQL = Option.of("preSql", "");
    public static final Option<String> POST_SQL = Option.of("postSql", "");

    /** A table whose rows have passed their checks. */
    public record Loaded(TableHeading heading, TableLoad table, ScanOutcome outcome) {}

    /** What the load did. */
    public record Outcome(List<Loaded> tables, List<String> statements, List<String> notes) {}

    private final Repository repository;
    private final Options options;
    private final boolean many;
    private final DatabaseLoad load;
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Loaded> loaded = new LinkedHashMap<>();
    /** That of the rows, whose keys may differ from the backup's own once redo has been applied. */
    private Supplier<Snapshot> snapshot;

    public Loader(Repository repository, JdbcServer server, Options options, boolean many) {
        LoadMode mode = options.get(MODE);
        if (options.isSet(KEY) && (many || !mode.needsKey())) {
            throw Refusal.usage(
                    "a key serves only to find the missing rows of one table, or to upsert them",
                    Remedy.omit(Setting.KEY));
        }
        this.repository = repository;
        this.options = options;
        this.many = many;
        snapshot = repository::snapshot;
        load = new DatabaseLoad(
                server,
                new DatabaseLoad.Settings(
                        mode, many, options.get(DRY_RUN), options.get(PRE_SQL), options.get(POST_SQL)));
    }

    /** The options of the scan, with all that the target can keep. */
    public Options scanOptions() {
        return options.with(load.dialect().takesCopyText() ? Option.WHOLE_GEOMETRY : Option.WHOLE_TIMES, true);
    }

    public Outcome table(Candidates rows) {
        snapshot = rows::lastTried;
        rows.into(sink(""));
        return finish();
    }

    public Outcome batch() {
        Batch batch = new Batch(repository, scanOptions(), List.of());
        if (batch.containers().stream()
                        .filter(tables -> !tables.members().isEmpty())
                        .count()
                > 1) {
            throw Refusal.of(
                    Reason.AMBIGUOUS, "several containers hold such tables", Remedy.use(Setting.PDB, "to choose one"));
        }
        SortedMap<String, Refusal> refused = batch.run(new Target());
        if (!refused.isEmpty()) {
            Refusal first = Objects.requireNonNull(refused.get(refused.firstKey()));
            throw first.about("nothing was loaded, as " + refused.size() + " of the tables cannot be; the first is "
                    + refused.firstKey());
        }
        for (BatchTables tables : batch.containers()) {
            tables.skipped().forEach(table -> notes.add("Left out: " + table + "."));
            tables.withheld().forEach(table -> notes.add("Left out for its password hashes or keys: " + table + "."));
        }
        return finish();
    }

    @Override
    public void close() {
        load.close();
    }

    private LoadSink sink(String name) {
        return new LoadSink(load, this::begin, table -> loaded.put(name, table));
    }

    private TableLoad begin(TableHeading heading) {
        TableDefinition definition = Objects.requireNonNull(heading.definition());
        Set<String> notNull = definition.columns().stream()
                .filter(column -> column.notNull() && keepsNames() && !options.get(Option.BAD_VALUES_AS_NULL))
                .map(ColumnDefinition::name)
                .collect(Collectors.toSet());
        return load.begin(
                targetOf(definition.name()),
                new TableLoad.Source(
                        heading.columns(), notNull, Names.all(options.get(KEY)), () -> primaryKey(heading)));
    }

    private TargetName targetOf(TableName table) {
        String into = options.find(INTO);
        if (into != null && !many) {
            return load.nameOf(into);
        } else if (into == null && table.owner().isEmpty()) {
            throw Refusal.usage("with no dictionary a table has no name", Remedy.use(Setting.INTO, "to give it one"));
        }
        TargetName own = load.nameFor(table.owner(), table.originalName());
        return into == null ? own : new TargetName(load.schemaOf(into), own.name());
    }

    /** False if a query renames a column, since the table's keys may then name other values. */
    private boolean keepsNames() {
        Option.ParsedQuery query = options.find(Option.QUERY);
        return query == null
                || query.select().items().stream()
                        .allMatch(item -> item.column().equals(item.name()));
    }

    private List<String> primaryKey(TableHeading heading) {
        return schemas(List.of(heading)).values().stream()
                .flatMap(table -> table.identifyingColumns().stream())
                .toList();
    }

    /** The keys and indexes of some tables of one container, by owner and name. */
    private Map<List<String>, TableSchema> schemas(List<TableHeading> tables) {
        List<TableName> names = tables.stream()
                .map(Loader::nameOf)
                .filter(name -> !name.owner().isEmpty() && keepsNames())
                .toList();
        Container container = names.isEmpty()
                ? null
                : snapshot.get().container(tables.get(0).origin().container());
        Map<List<String>, TableSchema> found = new HashMap<>();
        if (container != null) {
            container
                    .schema(names, other -> false)
                    .tables()
                    .forEach(table ->
                            found.put(List.of(table.name().owner(), table.name().name()), table));
        }
        return found;
    }

    private Outcome finish() {
        List<Loaded> keyed = new ArrayList<>();
        for (Loaded each : loaded.values()) {
            if (each.table.created()
                    && each.outcome.state() == ScanOutcome.RowState.EXACT
                    && !each.outcome.partial()
                    && keepsNames()) {
                keyed.add(each);
            } else if (each.table.created() && !nameOf(each.heading).owner().isEmpty()) {
                notes.add(each.table.name() + " got no keys or indexes, as these rows and columns need not keep them.");
            }
        }
        Map<List<String>, TableSchema> schemas =
                schemas(keyed.stream().map(Loaded::heading).toList());
        Map<TableLoad, TableSchema> definitions = new HashMap<>();
        for (Loaded each : keyed) {
            TableName name = nameOf(each.heading);
            definitions.compute(each.table, (same, none) -> schemas.get(List.of(name.owner(), name.originalName())));
        }
        repository.runner().progress().start("Finishing the load", 0);
        load.finish(definitions::get);
        notes.addAll(load.notes());
        return new Outcome(List.copyOf(loaded.values()), load.statements(), notes);
    }

    private static TableName nameOf(TableHeading heading) {
        return Objects.requireNonNull(heading.definition()).name();
    }

    private final class Target implements BatchTarget.OfSinks {
        @Override
        public void admit(BatchTables tables) {
            if (!tables.members().isEmpty()) {
                snapshot = tables::snapshot;
            }
        }

        @Override
        public TableSink<?> sink(BatchTables.Member table) {
            withdraw(table.fullName());
            return Loader.this.sink(table.fullName());
        }

        @Override
        public Map<String, Long> done(String container) {
            return loaded.entrySet().stream()
                    .filter(table ->
                            table.getValue().heading.origin().container().equals(container))
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, table -> table.getValue().outcome.scn()));
        }

        @Override
        public void withdraw(String table) {
            Loaded earlier = loaded.remove(table);
            if (earlier != null) {
                load.discard(earlier.table);
            }
        }
    }
}
