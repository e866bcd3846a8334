package io.github.unrman;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Landmarks;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Exports one seeded history from many backups, as of many moments, and holds each result against the model. */
public final class Sweep {
    private static final int BACKUPS = 24;
    private static final int MOMENTS = 4;

    private final long seed;
    private final Path folder;
    private final SweepScore score;
    private final History history;
    private final Landmarks landmarks;
    private final List<Path> logs;

    Sweep(long seed, Path folder, SweepScore score) {
        this.seed = seed;
        this.folder = folder;
        this.score = score;
        history = scenario(seed).run(folder);
        landmarks = new Landmarks(history);
        logs = history.writeLogs(folder.resolve("logs")).stream()
                .map(ArchivedLog::path)
                .toList();
    }

    /** Arguments: the first history, how many, and perhaps the one backup to try, whose files are then kept. */
    public static void main(String[] args) throws IOException {
        long first = Long.parseLong(args[0]);
        Path root = Files.createTempDirectory("unrman-sweep");
        SweepScore score = new SweepScore();
        if (args.length > 2) {
            new Sweep(first, root, score).tryBackup(Integer.parseInt(args[2]));
            System.out.println("The files are in " + root);
        } else {
            LongStream.range(first, first + Long.parseLong(args[1]))
                    .parallel()
                    .forEach(seed -> new Sweep(seed, root.resolve("history" + seed), score).run(BACKUPS));
            delete(root);
        }
        System.out.println(score);
        System.exit(score.faults().isEmpty() ? 0 : 1);
    }

    private static Scenario scenario(long seed) {
        SplittableRandom random = new SplittableRandom(seed * 31 + 7);
        Scenario scenario =
                new Scenario(seed).threads(random.nextInt(4) == 0 ? 2 : 1).logsPerThread(3);
        scenario = random.nextBoolean() ? scenario.with(Activity.TRUNCATE) : scenario;
        scenario = random.nextInt(6) == 0 ? scenario.with(Activity.DROP) : scenario;
        scenario = purges(seed) ? scenario.with(Activity.PURGE) : scenario;
        for (Activity rarer : List.of(Activity.ARRAY_UPDATES, Activity.LOADS_BELOW_MARK, Activity.SLOT_REUSE)) {
            scenario = random.nextInt(4) == 0 ? scenario.with(rarer) : scenario;
        }
        return switch (random.nextInt(8)) {
            case 0, 1 -> scenario.with(Activity.PARTITIONS, Activity.TRUNCATE_PARTITION);
            case 2 -> scenario.blockSizes(2048, 8192).with(Activity.INDEX_ORGANIZED);
            case 3 -> scenario.blockSizes(2048, 4096).with(Activity.LOBS, Activity.LONG_LOBS);
            case 4 -> scenario.without(Activity.LONG_ROWS).with(Activity.COMPRESSED_ROWS);
            case 5 ->
                random.nextBoolean()
                        ? scenario.blockSizes(4096, 8192).with(Activity.LOBS, Activity.LONG_LOBS, Activity.CACHED_LOBS)
                        : scenario.blockSizes(2048, 8192).with(Activity.INDEX_ORGANIZED, Activity.EMPTIED_LEAVES);
            default -> scenario;
        };
    }

    /** Otherwise a dropped table is still read from the recycle bin. */
    private static boolean purges(long seed) {
        return seed % 2 == 0;
    }

    void run(int backups) {
        try {
            for (int number = 0; number < backups; number++) {
                tryBackup(number);
                delete(folder.resolve("backup" + number));
            }
            delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void tryBackup(int number) throws IOException {
        SplittableRandom random = new SplittableRandom(seed << 16 | number);
        Path home = folder.resolve("backup" + number);
        SweepBackup backup = SweepBackup.draw(history, landmarks, random, home);
        String name = "history " + seed + ", backup " + number + " (" + backup.kind() + ", SCN " + backup.startScn()
                + " to " + backup.endScn() + ")";
        List<Path> all = Stream.concat(backup.paths().stream(), logs.stream()).toList();
        exportAll(new Attempt(name, SweepScore.NO_LOGS, backup, backup.paths(), 0, home), random);
        exportAll(new Attempt(name, SweepScore.WITH_LOGS, backup, all, 0, home), random);
        for (int i = 0; i < MOMENTS; i++) {
            long drawn = landmarks.draw(random);
            long asOf =
                    drawn >= backup.endScn() ? drawn : landmarks.within(backup.endScn() + random.nextInt(1 << (2 * i)));
            exportAll(new Attempt(name, SweepScore.WITH_LOGS, backup, all, asOf, home), random);
        }
        SweepDamage damage = SweepDamage.draw(random);
        List<Path> damaged =
                damage.strike(random.nextBoolean() ? all : backup.paths(), random, home.resolve("damaged"));
        if (damaged.isEmpty()) {
            // The backup was one piece, and is lost.
            return;
        }
        String group = passesVerify(damaged) ? SweepScore.DAMAGED_BUT_VERIFIED : SweepScore.DAMAGED;
        // Then the level 0 is rightly read.
        SweepBackup left = damage.leavesNoTrace(damaged) && backup.kind().equals("level 1")
                ? new SweepBackup(backup.kind(), damaged, history.firstScn(), backup.endScn())
                : backup;
        exportAll(new Attempt(name + ", " + damage, group, left, damaged, 0, home), random);
    }

    private static boolean passesVerify(List<Path> sources) {
        try (OracleBackup backup = Reading.open(sources, Reading.options().threads(1))) {
            return backup.verify().damage().isEmpty();
        } catch (Refusal e) {
            return false;
        }
    }

    /** {@code asOf} is 0 for the default moment. */
    private record Attempt(String name, String group, SweepBackup backup, List<Path> sources, long asOf, Path home) {}

    private void exportAll(Attempt attempt, SplittableRandom random) throws IOException {
        // These pieces are too small to be sought in otherwise.
        Seeking seeking = attempt.name().hashCode() % 3 == 0 ? Seeking.USUAL : Seeking.ALWAYS;
        OpenOptions options = Reading.options()
                .threads(1)
                .seeking(seeking)
                .asOf(attempt.asOf() == 0 ? null : PointInTime.of(attempt.asOf()));
        try (OracleBackup backup = Reading.open(attempt.sources(), options)) {
            for (TableModel table : history.tables()) {
                export(attempt, backup, table, SweepWay.draw(random));
            }
        }
    }

    private void export(Attempt attempt, OracleBackup backup, TableModel table, SweepWay way) throws IOException {
        String where = attempt.name() + ", " + attempt.group() + ", " + table
                + (attempt.asOf() == 0 ? "" : " as of " + attempt.asOf()) + ", " + way;
        boolean hasRowIds = !table.name().endsWith(".KEYED");
        try {
            SweepWay.Output output =
                    way.export(backup, table.name(), new ScanOptions().rowId(hasRowIds), attempt.home());
            score.count(attempt.group(), attempt.backup().kind(), true);
            differences(attempt, table, hasRowIds, output).findFirst().ifPresent(what -> score.fault(where, what));
        } catch (Refusal refusal) {
            // A table that has been dropped rightly has no rows.
            if (Math.max(attempt.asOf(), attempt.backup().endScn()) < table.dropScn()) {
                score.count(attempt.group(), attempt.backup().kind(), false);
                if (attempt.group().equals(SweepScore.WITH_LOGS)) {
                    score.refusedWithLogs(where, refusal.getMessage());
                } else if (attempt.group().equals(SweepScore.DAMAGED_BUT_VERIFIED)
                        && List.of(Reason.MISSING, Reason.DAMAGED, Reason.NO_DICTIONARY)
                                .contains(refusal.reason())) {
                    score.fault(where, refusal.getMessage());
                }
            }
        } catch (RuntimeException | AssertionError crash) {
            score.fault(
                    where,
                    crash + " at "
                            + Arrays.stream(crash.getStackTrace()).limit(4).toList());
        }
    }

    private Stream<String> differences(Attempt attempt, TableModel table, boolean hasRowIds, SweepWay.Output output) {
        long scn = output.scn();
        List<String> found = new ArrayList<>();
        if (attempt.asOf() != 0 ? scn != attempt.asOf() : scn < attempt.backup().startScn()) {
            found.add("the rows are of SCN " + scn);
        }
        if (output.state() != ScanResult.State.EXACT || (purges(seed) && scn >= table.dropScn())) {
            found.add(output.state() + " rows of SCN " + scn + ", where the drop was at " + table.dropScn());
        }
        List<String> columns = Stream.concat(
                        table.columnsAt(scn).stream().map(TableModel.Column::name),
                        Stream.of("_ROWID").filter(name -> hasRowIds))
                .toList();
        if (!output.columns().isEmpty() && !output.columns().equals(columns)) {
            found.add("the columns at SCN " + scn + " are " + output.columns());
        }
        List<TableModel.Row> model = table.rowsAt(scn);
        List<String> expected = Reading.sorted(Reading.expected(
                model.size(),
                i -> Stream.concat(
                                model.get((int) i).values().stream(),
                                Stream.of(model.get((int) i).rowId()).filter(id -> hasRowIds))
                        .toArray()));
        List<String> rows = Reading.sorted(output.rows());
        if (!rows.equals(expected)) {
            found.add(rows.size() + " rows for " + expected.size() + " at SCN " + scn + "; extra "
                    + some(rows, expected) + ", missing " + some(expected, rows));
        }
        return found.stream();
    }

    private static List<String> some(List<String> rows, List<String> notIn) {
        return rows.stream()
                .filter(row -> !notIn.contains(row))
                .limit(1)
                .map(Busy::brief)
                .toList();
    }

    private static void delete(Path folder) throws IOException {
        Reading.empty(folder);
        Files.delete(folder);
    }
}
