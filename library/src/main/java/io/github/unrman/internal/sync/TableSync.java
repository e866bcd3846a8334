package io.github.unrman.internal.sync;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.Standing;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ConsumerSink;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.GeoMetadata;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.sync.LakeTable.DataFile;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files that take one table of a lake to tonight's rows. Each range of blocks goes as far as it must: it is
 * left unread if the increments show that it cannot have changed; else its rows are summed up; and only if that sum is
 * not the one in its file's name are they decoded.
 */
final class TableSync {
    private static final int RANGES_PER_SAMPLE = 16;

    /** Format 2 of Iceberg has no type that names a coordinate system. */
    private static final String SRIDS = "unrman.srids";

    private final LakeTable lake;
    private final Stamp stamp;
    private final Options options;
    private final Runner runner;
    private final Increments increments;
    private final DataFolder folder;
    private final LakeColumns columns;
    private final TableDefinition definition;
    private final FieldLayout layout;
    private final Map<Integer, Long> checkpoints;

    /** That of the current snapshot; null if there is none of ours and of this incarnation, so that no file can stay. */
    private final @Nullable Stamp current;

    private boolean leftSomeUnread;

    TableSync(
            BlockPlan plan,
            LakeTable lake,
            Stamp stamp,
            Options options,
            Runner runner,
            Increments increments,
            Destination files) {
        this.lake = lake;
        this.stamp = stamp;
        this.options = options;
        this.runner = runner;
        this.increments = increments;
        folder = new DataFolder(files, lake, stamp);
        columns = new LakeColumns(plan, options);
        definition = Objects.requireNonNull(plan.heading().definition());
        layout = new FieldLayout(definition.columns(), plan.decoded(), lake);
        checkpoints = increments.checkpoints(plan);
        Stamp last = Stamp.in(lake.summary());
        current = last != null && last.incarnation() == stamp.incarnation() ? last : null;
    }

    StagedTable stage() {
        try {
            return attempt(current == null ? null : LastReading.of(lake));
        } catch (Refusal e) {
            // A definition that is in doubt may need the rows of unchanged blocks to confirm it.
            if (e.kind() != Refusal.Kind.UNSETTLED || !leftSomeUnread) {
                throw e;
            }
            return attempt(null);
        }
    }

    private StagedTable attempt(@Nullable LastReading last) {
        return folder.discardedIfRefused(() -> {
            Map<String, ColumnType> types = columns.fittedBefore(layout);
            Pass pass = new Pass(types, last);
            if (pass.isAsLastRead()) {
                return pass.unread();
            }
            pass.compare();
            // Only a type that was fitted before is known to hold the numbers in the files that stay.
            BlockSet known =
                    types.keySet().containsAll(columns.fittedNames()) ? pass.allBut(pass.differing) : new BlockSet();
            Map<String, ColumnType> wider =
                    pass.differing.isEmpty() ? types : columns.widened(types, known, runner.quiet());
            if (!columns.plan(wider).decoded().equals(pass.plan.decoded())) {
                pass = new Pass(wider, last);
                pass.compare();
            }
            return pass.write();
        });
    }

    /** The work under one choice of types. */
    private final class Pass {
        private final BlockPlan plan;
        private final List<LakeTable.Field> fields;
        private final long[] keys;
        private final long layoutDigest;
        private final long extras;
        private final @Nullable LastReading last;
        private final Map<BlockRange, TableScan> ranges;
        private final Map<BlockRange, RangeFile> kept = new HashMap<>();
        private final Map<BlockRange, RangePlan> read = new HashMap<>();
        private final List<BlockRange> differing = new ArrayList<>();
        private List<DataFile> before = List.of();

        Pass(Map<String, ColumnType> fitted, @Nullable LastReading reading) {
            plan = columns.plan(fitted);
            fields = layout.fields(plan.heading().columns());
            keys = layout.keys(definition, plan.heading().columns(), fields, options.get(Option.BAD_VALUES_AS_NULL));
            layoutDigest = layout.digest(definition, fields, keys);
            extras = layout.extras(fields);
            last = reading != null && reading.layout() == layoutDigest ? reading : null;
            ranges = plan.scan().byRange(options.get(LakeSync.RANGE_BYTES));
        }

        /** Then even the manifests need not be read. */
        boolean isAsLastRead() {
            return last != null
                    && last.standing() != Standing.OPEN
                    && last.claims() == plan.scan().claimsDigest()
                    && layout.isUnchanged(fields)
                    && increments.areUnchanged(plan.scan(), last.checkpoints(), checkpoints);
        }

        StagedTable unread() {
            Map<String, String> totals = lake.summary();
            ScanOutcome outcome = conclude(Long.parseLong(totals.getOrDefault("total-records", "0")), Map.of());
            int files = Integer.parseInt(totals.getOrDefault("total-data-files", "0"));
            return new StagedTable(report(outcome, false, List.of(), files), null);
        }

        /** Finds the files that can stay. */
        void compare() {
            before = lake.files();
            for (DataFile file : current == null ? List.<DataFile>of() : before) {
                RangeFile ours = RangeFile.of(file);
                if (ours != null && ranges.containsKey(ours.range())) {
                    kept.put(ours.range(), ours);
                }
            }
            List<BlockRange> doubtful = ranges.keySet().stream()
                    .filter(range -> kept.containsKey(range) && !isAsLastRead(range))
                    .toList();
            int lastPlace = doubtful.size() - 1;
            readEach(
                    IntStream.rangeClosed(0, lastPlace)
                            .filter(place -> place % RANGES_PER_SAMPLE == 0 || place == lastPlace)
                            .mapToObj(doubtful::get)
                            .toList(),
                    false);
            // Between two samples that differ, reading once while writing costs less than reading twice.
            Set<BlockRange> likely = new HashSet<>();
            for (int first = 0; first < lastPlace; first += RANGES_PER_SAMPLE) {
                int next = Math.min(first + RANGES_PER_SAMPLE, lastPlace);
                if (differs(doubtful.get(first)) && differs(doubtful.get(next))) {
                    likely.addAll(doubtful.subList(first, next));
                }
            }
            readEach(
                    doubtful.stream()
                            .filter(range -> !read.containsKey(range) && !likely.contains(range))
                            .toList(),
                    false);
            ranges.keySet().stream()
                    .filter(range -> likely.contains(range) || differs(range))
                    .forEach(differing::add);
        }

        /** Whether it has no file, or has been read and found to have other rows. */
        private boolean differs(BlockRange range) {
            RangeFile file = kept.get(range);
            RangePlan rows = read.get(range);
            return file == null || (rows != null && file.rows() != digest(rows));
        }

        StagedTable write() {
            Map<String, Long> badValues = new LinkedHashMap<>();
            List<ScanOutcome> outcomes = readEach(differing, true);
            for (int i = 0; i < differing.size(); i++) {
                if (differs(differing.get(i))) {
                    kept.remove(differing.get(i));
                    outcomes.get(i).badValues().forEach((column, count) -> badValues.merge(column, count, Long::sum));
                }
            }
            List<DataFile> added = folder.written();
            List<DataFile> staying = kept.values().stream().map(RangeFile::file).toList();
            ScanOutcome outcome = conclude(DataFile.rowsOf(added) + DataFile.rowsOf(staying), badValues);
            Set<String> removed =
                    before.stream().map(DataFile::location).collect(Collectors.toCollection(HashSet::new));
            staying.forEach(file -> removed.remove(file.location()));
            LastReading reading = reading();
            if (current != null && added.isEmpty() && removed.isEmpty() && layout.isUnchanged(fields)) {
                return new StagedTable(
                        report(outcome, false, added, staying.size()),
                        sparesReading(reading)
                                ? new StagedTable.Commit(lake, reading.properties(current), null, folder)
                                : null);
            }
            Map<String, String> summary = new HashMap<>(stamp.keys());
            String srids = GeoMetadata.srids(plan.heading().columns());
            if (!srids.equals("{}") || lake.properties().containsKey(SRIDS)) {
                summary.put(SRIDS, srids);
            }
            Map<String, String> properties = new HashMap<>(summary);
            properties.putAll(reading.properties(stamp));
            properties.putAll(layout.properties(fields, columns.fittedNames()));
            return new StagedTable(
                    report(outcome, true, added, staying.size()),
                    new StagedTable.Commit(
                            lake, properties, new LakeTable.Change(fields, added, removed, summary), folder));
        }

        BlockSet allBut(Collection<BlockRange> some) {
            Set<BlockRange> others = new HashSet<>(ranges.keySet());
            some.forEach(others::remove);
            BlockSet blocks = new BlockSet();
            others.forEach(blocks::add);
            return blocks;
        }

        private boolean isAsLastRead(BlockRange range) {
            return last != null
                    && !last.unsettled().intersects(range)
                    && hasClaimsOfItsFile(range)
                    && increments.areUnchanged(scan(range), last.checkpoints(), checkpoints);
        }

        private boolean hasClaimsOfItsFile(BlockRange range) {
            RangeFile file = kept.get(range);
            return file == null || file.claims() == scan(range).claimsDigest();
        }

        private List<ScanOutcome> readEach(List<BlockRange> some, boolean writes) {
            Runner each = runner.sharedAmong(some.size()).quiet();
            Map<BlockRange, RangePlan> plans = new HashMap<>();
            some.forEach(range -> plans.put(range, new RangePlan(plan, scan(range), keys, writes)));
            read.putAll(plans);
            return OrderedWork.map(some, runner.threads(), range -> {
                RangePlan rows = Objects.requireNonNull(plans.get(range));
                Supplier<@Nullable String> name =
                        () -> differs(range) ? RangeFile.name(range, scan(range).claimsDigest(), digest(rows)) : null;
                ScanOutcome outcome = each.run(
                        rows, writes ? new DataFileSink(folder, fields, options, name) : ConsumerSink.discarding());
                runner.progress().advance(scan(range).bytes());
                return outcome;
            });
        }

        /** Holds what was read against the claims, as an export does. */
        private ScanOutcome conclude(long rows, Map<String, Long> badValues) {
            leftSomeUnread = read.size() < ranges.size();
            Checkpoint moment = plan.scan()
                    .without(allBut(read.keySet()))
                    .conclude(read.values().stream().flatMap(RangePlan::counts).toList())
                    .checkpoint();
            return ScanOutcome.exact(stamp.origin(), rows, moment, badValues, plan.notes());
        }

        private LastReading reading() {
            BlockSet unsettled = new BlockSet();
            read.forEach((range, rows) -> {
                // A file's name may outlast the claims that it tells of, which could later come back with other rows.
                if (rows.standing() != Standing.SETTLED || !hasClaimsOfItsFile(range)) {
                    unsettled.add(range);
                }
            });
            Standing worst = read.values().stream().map(RangePlan::standing).reduce(Standing.SETTLED, Standing::or);
            return new LastReading(layoutDigest, plan.scan().claimsDigest(), checkpoints, worst, unsettled);
        }

        /** After a new level 0, a large table that never changes would else be read again every night. */
        private boolean sparesReading(LastReading reading) {
            long spared = read.keySet().stream()
                    .filter(range -> reading.standing() != Standing.OPEN
                            || !reading.unsettled().intersects(range))
                    .mapToLong(range -> scan(range).bytes())
                    .sum();
            return !checkpoints.isEmpty() && spared >= options.get(LakeSync.RANGE_BYTES) / 8;
        }

        private StagedTable.Report report(ScanOutcome outcome, boolean changed, List<DataFile> added, int filesKept) {
            long bytes = read.keySet().stream()
                    .mapToLong(range -> scan(range).bytes())
                    .sum();
            return new StagedTable.Report(
                    outcome,
                    !lake.exists(),
                    changed,
                    added,
                    filesKept,
                    bytes,
                    TypeMapping.numbersAsText(plan.decoded()));
        }

        private long digest(RangePlan rows) {
            return rows.digest() + extras;
        }

        private TableScan scan(BlockRange range) {
            return Objects.requireNonNull(ranges.get(range));
        }
    }
}
