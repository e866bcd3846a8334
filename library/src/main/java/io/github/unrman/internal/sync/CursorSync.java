package io.github.unrman.internal.sync;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.batch.FileNames;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.scan.LivePlan;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.live.Cursor;
import io.github.unrman.live.JdbcServer;
import io.github.unrman.live.LiveCatalog;
import io.github.unrman.live.ServerTable;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a table of a running database into a lake. Each data file holds a range of the cursor's values, and its name has
 * the range's count and digest. Rows past the last value make new ranges. An older range is read again if those have changed,
 * which is how a tie, a late commit, an update and a delete all show.
 */
public final class CursorSync {
    /** What a row is taken to need in a block, so that ranges are about as large as a backup's. */
    private static final int ROW_BYTES = 256;

    private final Destination files;
    private final Options options;
    private final String column;
    private final LivePlan plan;
    private final Cursor cursor;
    private final Stamp stamp;

    public CursorSync(
            JdbcServer server, LiveCatalog catalog, Destination files, String table, String column, Options options) {
        LakeSync.requireFit(options);
        if (Stream.of(Option.QUERY, Option.LIMIT, Option.ROWID).anyMatch(options::isSet)) {
            throw Refusal.usage("a sync by a cursor takes whole tables, with no query, limit or ROWID");
        }
        this.files = files;
        this.options = options;
        this.column = Names.one(column);
        List<Column> plain = LivePlan.of(server, catalog, table, options).decoded();
        plan = LivePlan.of(server, catalog, table, inLakeTypes(plain, options));
        cursor = catalog.cursor(plan.table(), this.column);
        stamp = Stamp.fresh(
                plan.heading().origin(),
                0,
                new Checkpoint(plan.table().scn(), plan.table().time()));
    }

    public StagedTable.Report run() {
        ServerTable table = plan.table();
        String path = Stream.of(table.container(), table.owner(), table.name())
                .filter(name -> !name.isEmpty())
                .map(name -> new FileNames(List.of(name)).of(name))
                .collect(Collectors.joining("/"));
        try (Lake lake = LakeSync.open(files, options)) {
            LakeTable held = lake.table(path);
            Refusal foreign = held.exists() ? Stamp.lastOf(held).refusalOfOtherDatabase(stamp) : null;
            if (foreign != null) {
                throw foreign;
            }
            DataFolder folder = new DataFolder(files, held, stamp);
            StagedTable staged = folder.discardedIfRefused(() -> stage(held, folder));
            staged.publish();
            return staged.report();
        }
    }

    private StagedTable stage(LakeTable lake, DataFolder folder) {
        FieldLayout layout =
                new FieldLayout(plan.table().columns(), plan.heading().columns(), lake);
        List<LakeTable.Field> fields = layout.fields(plan.heading().columns());
        String recipe =
                Manifest.sha256(column + plan.table().columns() + fields + options.get(Option.BAD_VALUES_AS_NULL));
        CursorState last = layout.isUnchanged(fields) ? CursorState.of(lake, recipe) : null;
        List<String> bounds =
                cursor.extend(last == null ? List.of() : last.bounds(), options.get(LakeSync.RANGE_BYTES) / ROW_BYTES);
        CursorState state =
                new CursorState(recipe, bounds, bounds.isEmpty() ? 0 : cursor.digestAt(bounds.get(bounds.size() - 1)));
        Map<Integer, Cursor.RangeCount> rangeCounts = rangeCounts(bounds);

        Map<String, Integer> wanted = new LinkedHashMap<>();
        rangeCounts.forEach((range, rangeCount) ->
                wanted.put(range + "-" + rangeCount.rows() + "-" + rangeCount.hashes() + ".parquet", range));
        String lastValue = last == null ? null : last.lastValue();
        int retied = last != null && lastValue != null && cursor.digestAt(lastValue) != last.tie()
                ? last.bounds().size()
                : -1;
        Set<String> removed = new HashSet<>();
        for (LakeTable.DataFile file : lake.files()) {
            String name = file.location().substring(file.location().lastIndexOf('/') + 1);
            if (last == null || wanted.getOrDefault(name, retied) == retied || wanted.remove(name) == null) {
                removed.add(file.location());
            }
        }
        Map<String, Long> badValues = write(wanted, bounds, rangeCounts, fields, folder);
        if (!plan.table().hasScn() && !wanted.isEmpty() && !rangeCounts.equals(rangeCounts(bounds))) {
            throw changedMeanwhile();
        }

        List<LakeTable.DataFile> added = folder.written();
        boolean changed = last == null || !added.isEmpty() || !removed.isEmpty();
        long rows =
                rangeCounts.values().stream().mapToLong(Cursor.RangeCount::rows).sum();
        String note = "An update that leaves " + Identifiers.quote(column) + " as it is cannot be seen.";
        ScanOutcome outcome = ScanOutcome.exact(stamp.origin(), rows, stamp.moment(), badValues, List.of(note));
        int kept = rangeCounts.size() - added.size();
        StagedTable.Report report = new StagedTable.Report(
                outcome, !lake.exists(), changed, added, kept, 0, TypeMapping.numbersAsText(plan.decoded()));
        Map<String, String> summary = new HashMap<>(stamp.keys());
        summary.put("unrman.cursor", column);
        summary.put("unrman.cursor-value", Objects.toString(state.lastValue(), ""));
        Map<String, String> properties = new HashMap<>(stamp.keys());
        properties.putAll(state.properties(stamp));
        return new StagedTable(
                report,
                changed
                        ? new StagedTable.Commit(
                                lake, properties, new LakeTable.Change(fields, added, removed, summary), folder)
                        : null);
    }

    /** With no SCN, rows may have come since the last bound was found. They are the next run's. */
    private Map<Integer, Cursor.RangeCount> rangeCounts(List<String> bounds) {
        Map<Integer, Cursor.RangeCount> rangeCounts = cursor.rangeCounts(bounds);
        rangeCounts.remove(bounds.size() + 1);
        return rangeCounts;
    }

    /** Reads ranges into the files of these names, and gives the counts of bad values. */
    private Map<String, Long> write(
            Map<String, Integer> ranges,
            List<String> bounds,
            Map<Integer, Cursor.RangeCount> rangeCounts,
            List<LakeTable.Field> fields,
            DataFolder folder) {
        Runner runner = Runner.of(options);
        runner.progress().start("Exporting " + stamp.origin(), 0);
        Runner each = new Runner(1, new ProgressListener() {});
        Map<String, Long> badValues = new ConcurrentHashMap<>();
        OrderedWork.map(List.copyOf(ranges.entrySet()), runner.threads(), range -> {
            DataFileSink sink = new DataFileSink(folder, fields, options, range::getKey);
            ScanOutcome outcome = each.run(plan.where(cursor.condition(bounds, range.getValue())), sink);
            if (outcome.rows()
                    != Objects.requireNonNull(rangeCounts.get(range.getValue())).rows()) {
                throw changedMeanwhile();
            }
            outcome.badValues().forEach((name, count) -> badValues.merge(name, count, Long::sum));
            return outcome;
        });
        return badValues;
    }

    private Refusal changedMeanwhile() {
        return Refusal.of(
                Reason.NOT_CONSISTENT,
                stamp.origin() + " changed while it was read, so a row could be lost or come twice",
                Remedy.other("Let this user select from V$DATABASE and flash the table back, or run it again"));
    }

    /** The options that give each column the type that it has in a sync of a backup. */
    private static Options inLakeTypes(List<Column> columns, Options options) {
        List<String> types = new ArrayList<>(options.get(Option.COLUMN_TYPES));
        columns.stream()
                .filter(each -> each.type() != ColumnType.Simple.STRING
                        && LakeColumns.inMicros(each).type() == ColumnType.Simple.STRING)
                .forEach(each -> types.add(Identifiers.quote(each.name()) + "=text"));
        return options.with(Option.COLUMN_TYPES, types)
                .with(Option.TIMESTAMP_UNIT, TimestampUnit.MICROS)
                .with(Option.EXACT_TIMESTAMPS, !options.isSet(Option.TIMESTAMP_UNIT));
    }
}
