package io.github.unrman.internal.sync;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.ScanCounts;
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
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files that take one table of a lake to tonight's rows. Each range of blocks goes as far as it must: it is
 * left unread if the increments show that it cannot have changed; else its rows are summed up; and only if that sum is
 * not the one in its file's name are they decoded.
 */
final class TableSync {
    /** Format 2 of Iceberg has no type that names a coordinate system. */
    private static final String SRIDS = "unrman.srids";

    private final BlockPlan asked;
    private final LakeTable lake;
    private final Stamp stamp;
    private final Options options;
    private final Runner runner;
    private final Increments increments;
    private final DataFolder folder;
    private final LakeColumns columns;
    private final TableDefinition definition;
    private final long columnsDigest;
    private final Map<Integer, FileBackup> backups;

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
        asked = plan;
        this.lake = lake;
        this.stamp = stamp;
        this.options = options;
        this.runner = runner;
        this.increments = increments;
        folder = new DataFolder(files, lake, stamp);
        columns = new LakeColumns(plan, options);
        definition = Objects.requireNonNull(plan.heading().definition());
        List<Column> named = plan.heading().columns();
        Set<String> fitted = columns.fittedNames();
        columnsDigest = digests(named, place -> {
                    Column column = named.get(place);
                    long name = ColumnDigests.mix(fitted.contains(column.name()) ? 1 : 0, column.name());
                    return ColumnDigests.mix(name, column.type().toString());
                })
                .all();
        backups = increments.backups(plan);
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
            if (last != null && isAsLastRead(last)) {
                return unread();
            }
            FieldLayout layout = layout();
            Map<String, ColumnType> types = columns.fittedBefore(layout);
            Pass pass = new Pass(layout, types, last);
            if (!columns.fittedNames().isEmpty()) {
                List<BlockRange> differing = pass.differing();
                // Only a type that was fitted before is known to hold the numbers in the files that stay.
                BlockSet known =
                        types.keySet().containsAll(columns.fittedNames()) ? pass.allBut(differing) : new BlockSet();
                Map<String, ColumnType> wider =
                        differing.isEmpty() ? types : columns.widened(types, known, runner.quiet());
                pass = columns.plan(wider).decoded().equals(pass.plan.decoded()) ? pass : new Pass(layout, wider, last);
            }
            return pass.write();
        });
    }

    /** Then neither the lake's schema nor its manifests need be read. */
    private boolean isAsLastRead(LastReading last) {
        return last.standing() != Standing.OPEN
                && last.columns() == columnsDigest
                && last.claims() == asked.scan().claimsDigest()
                && lake.hasSchemaOfSnapshot()
                && increments.fallen(last, backups).isEmpty()
                && increments.areUnchanged(asked.scan(), last.backups(), backups);
    }

    private StagedTable unread() {
        Map<String, String> totals = lake.summary();
        BlockSet all = new BlockSet();
        asked.scan().ranges().forEach(all::add);
        ScanOutcome outcome = conclude(
                asked.scan(), all, List.of(), Long.parseLong(totals.getOrDefault("total-records", "0")), Map.of());
        int files = Integer.parseInt(totals.getOrDefault("total-data-files", "0"));
        BlockPlan held = columns.fittedNames().isEmpty() ? asked : columns.plan(columns.fittedBefore(layout()));
        return new StagedTable(
                new StagedTable.Report(
                        outcome, false, false, List.of(), files, 0, TypeMapping.numbersAsText(held.decoded())),
                null);
    }

    /** Holds what was read against the claims, as an export does. */
    private ScanOutcome conclude(
            TableScan scan, BlockSet unread, List<ScanCounts> counts, long rows, Map<String, Long> badValues) {
        leftSomeUnread = !unread.isEmpty();
        Checkpoint moment = scan.without(unread).conclude(counts).checkpoint();
        return ScanOutcome.exact(stamp.origin(), rows, moment, badValues, asked.notes());
    }

    private FieldLayout layout() {
        return new FieldLayout(definition.columns(), asked.decoded(), lake);
    }

    private ColumnDigests digests(List<Column> given, IntToLongFunction ids) {
        return ColumnDigests.of(definition, given, ids, options.get(Option.BAD_VALUES_AS_NULL));
    }

    /** The work under one choice of types. */
    private final class Pass {
        private final BlockPlan plan;
        private final List<LakeTable.Field> fields;
        private final FieldLayout layout;
        private final ColumnDigests digests;
        private final @Nullable LastReading last;
        private final BlockSet fallen;
        private final Map<BlockRange, TableScan> ranges;
        private final Map<BlockRange, RangeFile> kept = new HashMap<>();
        private final Map<BlockRange, RangePlan> read = new ConcurrentHashMap<>();
        private final List<DataFile> before = lake.files();

        /** Whether the range that was read last had changed. Then the next is likely to have changed too. */
        private volatile boolean amongChanges;

        Pass(FieldLayout layout, Map<String, ColumnType> fitted, @Nullable LastReading reading) {
            this.layout = layout;
            plan = columns.plan(fitted);
            fields = layout.fields(plan.heading().columns());
            digests =
                    digests(plan.heading().columns(), place -> fields.get(place).id());
            last = reading != null && reading.layout() == digests.all() ? reading : null;
            fallen = last == null ? new BlockSet() : increments.fallen(last, backups);
            ranges = plan.scan().byRange(options.get(LakeSync.RANGE_BYTES));
            for (DataFile file : current == null ? List.<DataFile>of() : before) {
                RangeFile ours = RangeFile.of(file);
                if (ours != null && ranges.containsKey(ours.range())) {
                    kept.put(ours.range(), ours);
                }
            }
        }

        /** The ranges that must be written. None is decoded. */
        List<BlockRange> differing() {
            List<BlockRange> doubtful = doubtful();
            forEach(doubtful.stream().filter(kept::containsKey).toList(), (range, each) -> read(range, each, false));
            return doubtful.stream().filter(this::differs).toList();
        }

        /** The ranges that are not known to have a file with their rows. */
        private List<BlockRange> doubtful() {
            return ranges.keySet().stream()
                    .filter(range -> differs(range) || !(read.containsKey(range) || isAsLastRead(range)))
                    .toList();
        }

        /** Whether it has no file, or has been read and found to have other rows. */
        private boolean differs(BlockRange range) {
            RangeFile file = kept.get(range);
            RangePlan rows = read.get(range);
            return file == null || (rows != null && file.rows() != digest(rows));
        }

        StagedTable write() {
            Map<String, Long> badValues = new LinkedHashMap<>();
            List<BlockRange> doubtful = doubtful();
            for (Map<String, Long> counts : forEach(doubtful, this::writeIfChanged)) {
                counts.forEach((column, count) -> badValues.merge(column, count, Long::sum));
            }
            doubtful.stream().filter(this::differs).forEach(kept::remove);
            List<DataFile> added = folder.written();
            List<DataFile> staying = kept.values().stream().map(RangeFile::file).toList();
            ScanOutcome outcome = conclude(
                    plan.scan(),
                    allBut(read.keySet()),
                    read.values().stream().flatMap(RangePlan::counts).toList(),
                    DataFile.rowsOf(added) + DataFile.rowsOf(staying),
                    badValues);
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
                    && !fallen.intersects(range)
                    && hasClaimsOfItsFile(range)
                    && increments.areUnchanged(scan(range), last.backups(), backups);
        }

        private boolean hasClaimsOfItsFile(BlockRange range) {
            RangeFile file = kept.get(range);
            return file == null || file.claims() == scan(range).claimsDigest();
        }

        private <R> List<R> forEach(List<BlockRange> some, BiFunction<BlockRange, Runner, R> job) {
            Runner each = runner.sharedAmong(some.size()).quiet();
            return OrderedWork.map(some, runner.threads(), range -> job.apply(range, each));
        }

        /** Among changes, reading once while writing costs less than reading twice. Gives the bad values that it wrote. */
        private Map<String, Long> writeIfChanged(BlockRange range, Runner each) {
            if (!amongChanges && !differs(range)) {
                read(range, each, false);
                if (!differs(range)) {
                    return Map.of();
                }
            }
            ScanOutcome outcome = read(range, each, true);
            amongChanges = differs(range);
            return differs(range) ? outcome.badValues() : Map.of();
        }

        private ScanOutcome read(BlockRange range, Runner each, boolean writes) {
            RangePlan rows = new RangePlan(plan, scan(range), digests.keys(), writes);
            if (read.put(range, rows) == null) {
                runner.progress().advance(scan(range).bytes());
            }
            Supplier<@Nullable String> name =
                    () -> differs(range) ? RangeFile.name(range, scan(range).claimsDigest(), digest(rows)) : null;
            return each.run(rows, writes ? new DataFileSink(folder, fields, options, name) : ConsumerSink.discarding());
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
            BlockSet unread = allBut(read.keySet());
            List<Witness> witnesses = Stream.concat(
                            read.values().stream().flatMap(rows -> rows.witness().stream()),
                            Stream.ofNullable(last)
                                    .flatMap(earlier -> earlier.witnesses().stream())
                                    .filter(witness -> unread.contains(witness.file(), witness.block())))
                    .toList();
            return new LastReading(
                    columnsDigest, digests.all(), plan.scan().claimsDigest(), backups, worst, unsettled, witnesses);
        }

        /** After a new level 0, a large table that never changes would else be read again every night. */
        private boolean sparesReading(LastReading reading) {
            long spared = read.keySet().stream()
                    .filter(range -> reading.standing() != Standing.OPEN
                            || !reading.unsettled().intersects(range))
                    .mapToLong(range -> scan(range).bytes())
                    .sum();
            return !backups.isEmpty() && spared >= options.get(LakeSync.RANGE_BYTES) / 8;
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
            return rows.digest() + digests.extras();
        }

        private TableScan scan(BlockRange range) {
            return Objects.requireNonNull(ranges.get(range));
        }
    }
}
