package io.github.unrman.internal.sync;

import io.github.unrman.internal.batch.Batch;
import io.github.unrman.internal.batch.BatchTables;
import io.github.unrman.internal.batch.BatchTarget;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.NumberFit;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TimestampUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a batch's tables into a lake. All their files are written before any table is committed, since the batch may yet
 * move to another SCN, or turn out to be of the wrong backup.
 */
public final class LakeSync implements BatchTarget {
    /** A folder, or with a catalog what that calls its warehouse, if anything. */
    public static final Option<String> WAREHOUSE = Option.incidental("warehouse", null);

    public static final Option<String> CATALOG = Option.incidental("catalog", null);
    public static final Option<Map<String, String>> CATALOG_PROPERTIES =
            Option.incidental("catalogProperties", Map.of());
    public static final Option<Long> RANGE_BYTES = Option.of("rangeBytes", 64L << 20);

    /** What a run did. Tables go by their full names. */
    public record Report(
            List<StagedTable.Report> tables,
            List<String> dropped,
            SortedMap<String, Refusal> refused,
            List<String> withheld,
            List<String> skipped) {}

    private final Repository repository;
    private final Destination files;
    private final Lake lake;
    private final Options options;
    private final Increments increments;
    private final Map<String, BatchTables> containers = new TreeMap<>();
    private final Map<String, StagedTable> staged = Collections.synchronizedMap(new TreeMap<>());
    private final Map<String, Refusal> older = Collections.synchronizedMap(new TreeMap<>());
    private volatile @Nullable Refusal wrongDatabase;

    private LakeSync(Repository repository, Destination files, Lake lake, Options options) {
        this.repository = repository;
        this.files = files;
        this.lake = lake;
        this.options = options;
        increments = new Increments(repository);
    }

    public static Report run(Repository repository, Destination files, Options options) {
        repository.requireExactRows("a sync");
        requireFit(options);
        try (Lake lake = open(files, options)) {
            return new LakeSync(repository, files, lake, options).run();
        }
    }

    private Report run() {
        if (repository.snapshot().tables().all().isEmpty()) {
            throw Refusal.of(Reason.NO_DICTIONARY, "a sync needs the dictionary", Remedy.add("the backup of SYSTEM"));
        }
        HeldTables held = new HeldTables(lake);
        boolean fits = options.get(Option.NUMBERS).equals(NumberFit.FIT);
        Batch batch = new Batch(repository, fits ? options.with(Option.NUMBERS, null) : options, held.all());
        SortedMap<String, Refusal> refused;
        try {
            refused = batch.run(this);
            older.values().stream().findFirst().ifPresent(refusal -> {
                throw refusal;
            });
        } catch (Refusal e) {
            try {
                staged.values().forEach(StagedTable::discard);
            } catch (Refusal another) {
                e.addSuppressed(another);
            }
            throw e;
        }
        List<String> dropped = held.dropped(batch.chosenOfHeld(), containers, repository);
        repository.runner().progress().start("Committing", 0);
        List<String> names = List.copyOf(staged.keySet());
        refusals(names, name -> Objects.requireNonNull(staged.get(name)).publish())
                .forEach((place, refusal) -> {
                    refused.put(names.get(place), refusal);
                    staged.remove(names.get(place));
                });
        return new Report(
                staged.values().stream().map(StagedTable::report).toList(),
                dropped,
                refused,
                BatchTables.ofAll(containers.values(), BatchTables::withheld),
                BatchTables.ofAll(containers.values(), BatchTables::skipped));
    }

    @Override
    public void admit(BatchTables tables) {
        containers.put(tables.container(), tables);
    }

    @Override
    public Map<Integer, Refusal> write(Runner runner, String step, List<Ready> tables) {
        runner.progress()
                .start(
                        step,
                        tables.stream()
                                .mapToLong(table -> table.plan().scan().bytes())
                                .sum());
        Runner each = runner.sharedAmong(tables.size());
        Map<Integer, Refusal> refused = refusals(tables, table -> {
            if (!table.done() && wrongDatabase == null) {
                stage(table, each);
            }
        });
        if (wrongDatabase != null) {
            throw wrongDatabase;
        }
        return refused;
    }

    @Override
    public Map<String, Long> done(String container) {
        Map<String, Long> scns = new HashMap<>();
        staged.forEach((name, table) -> {
            if (table.report().outcome().origin().container().equals(container)) {
                scns.put(name, table.report().outcome().scn());
            }
        });
        return scns;
    }

    @Override
    public void withdraw(String table) {
        Optional.ofNullable(staged.remove(table)).ifPresent(StagedTable::discard);
    }

    private void stage(Ready table, Runner runner) {
        String name = table.member().fullName();
        withdraw(name);
        older.remove(name);
        BlockPlan plan = table.plan();
        Stamp stamp = Stamp.fresh(
                plan.heading().origin(),
                plan.blocks().datafiles().get(0).header().resetlogsId(),
                plan.scan().checkpoint());
        LakeTable held = lake.table(table.member().path());
        if (held.exists()) {
            requireToFollow(name, stamp, held);
        }
        staged.put(name, new TableSync(plan, held, stamp, options, runner, increments, files).stage());
    }

    private void requireToFollow(String name, Stamp stamp, LakeTable held) {
        Stamp last = Stamp.lastOf(held);
        Refusal foreign = last.refusalOfOtherDatabase(stamp);
        if (foreign != null) {
            wrongDatabase = foreign;
            throw foreign;
        }
        if (stamp.isBefore(last)) {
            String problem = "this backup is older than the lake: it has " + name + " as of " + stamp.when()
                    + (stamp.incarnation() >= last.incarnation() ? "" : " in an earlier incarnation")
                    + ", and the lake as of " + last.when();
            older.put(name, Refusal.of(Reason.MISMATCH, problem, Remedy.ADD_LATER_BACKUP));
            // The last run may have needed the logs to settle this same backup, and the batch will try them for this
            // kind.
            throw Refusal.of(Reason.NOT_CONSISTENT, problem);
        }
    }

    /** Does a job for each item, on all threads, and gives the refusals by their places. */
    private <T> Map<Integer, Refusal> refusals(List<T> items, Consumer<T> job) {
        Map<Integer, Refusal> refused = new ConcurrentHashMap<>();
        OrderedWork.map(
                IntStream.range(0, items.size()).boxed().toList(),
                repository.runner().threads(),
                place -> {
                    try {
                        job.accept(items.get(place));
                    } catch (Refusal e) {
                        e.throwIfOfEnvironment();
                        refused.put(place, e);
                    }
                    return place;
                });
        return refused;
    }

    static void requireFit(Options options) {
        if (!(options.get(Option.FORMAT) instanceof ParquetFormat)
                || Stream.of(
                                Option.OVERWRITE,
                                Option.LOBS_TO,
                                Option.PARTITION_BY,
                                Option.MAX_FILE_BYTES,
                                Option.RESUME,
                                Option.MANIFEST)
                        .anyMatch(options::isSet)) {
            throw Refusal.usage(
                    "a sync writes its own Parquet files and replaces none, so it takes no options for files but their compression");
        }
        TimestampUnit unit = options.find(Option.TIMESTAMP_UNIT);
        if (unit != null && unit != TimestampUnit.MICROS) {
            throw Refusal.usage("Iceberg's timestamps are in microseconds", Remedy.omit(Setting.TIMESTAMP_UNIT));
        }
    }

    static Lake open(Destination files, Options options) {
        Lake.Provider provider = ServiceLoader.load(Lake.Provider.class, Lake.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> Refusal.of(Reason.LIBRARY_UNAVAILABLE, "a sync needs unrman-iceberg on the class path"));
        String warehouse = options.find(WAREHOUSE);
        String catalog = options.find(CATALOG);
        Map<String, String> properties = new HashMap<>(options.get(CATALOG_PROPERTIES));
        if (catalog != null) {
            Optional.ofNullable(warehouse).ifPresent(name -> properties.put("warehouse", name));
            return provider.inCatalog(files, catalog, properties);
        } else if (warehouse == null || warehouse.isBlank() || !properties.isEmpty()) {
            throw Refusal.usage(
                    properties.isEmpty()
                            ? "a sync needs a warehouse or a catalog"
                            : "properties of a catalog need that catalog");
        }
        return provider.inFolder(files, warehouse);
    }
}
