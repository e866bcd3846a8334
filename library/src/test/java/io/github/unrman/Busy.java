package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copier;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A simulated database, with a backup that was taken under load and all its logs. */
record Busy(History history, Copy copy, List<ArchivedLog> logs) {
    private static final long OTHER_BYTES = 8 << 20;

    static Busy of(long seed, Path folder, Activity... without) {
        Scenario scenario = new Scenario(seed).threads(1 + (int) (seed % 2)).logsPerThread(3);
        return of(seed, (seed % 3 == 0 ? scenario.with(Activity.TRUNCATE) : scenario).without(without), folder);
    }

    static Busy of(long seed, Scenario scenario, Path folder) {
        SplittableRandom random = new SplittableRandom(~seed);
        History history = scenario.run(folder);
        double start = random.nextDouble(0.5);
        Copier copier = history.busyCopy(history.scnAt(start), history.scnAt(start + random.nextDouble(0.35)));
        copier = random.nextBoolean() ? copier.withoutCommittedUndo() : copier;
        return of(history, random.nextInt(3) == 0 ? copier.oneCheckpoint() : copier, folder);
    }

    static Busy of(History history, Copier copier, Path folder) {
        // Every other history lies thinly among redo of other tables, which later passes skip.
        // Its commits share SCNs with the history's, which would leave a TRUNCATE without its transaction.
        boolean truncates = history.tables().stream()
                .flatMap(table -> table.changes().stream())
                .anyMatch(change -> change.operation() == Change.Operation.TRUNCATE);
        long otherBytes = truncates ? 0 : history.lastScn() % 2 * OTHER_BYTES;
        return new Busy(
                history,
                copier.writeTo(folder.resolve("backup")),
                history.writeLogs(folder.resolve("logs"), otherBytes));
    }

    List<Path> sources() {
        return Stream.concat(copy.paths().stream(), logs.stream().map(ArchivedLog::path))
                .toList();
    }

    ScanResult requireModel(OracleBackup backup, TableModel table) {
        return requireModel(history, backup, table);
    }

    /** Reads a table, and compares its columns, rows and ROWIDs with the model's at the SCN that the scan reports. */
    static ScanResult requireModel(History history, OracleBackup backup, TableModel table) {
        List<List<String>> rows = new ArrayList<>();
        boolean hasRowIds = !table.name().endsWith(".KEYED");
        ScanResult result = backup.table(table.name())
                .scan(new ScanOptions().rowId(hasRowIds))
                .forEach(rows::clear, Reading.into(rows));
        List<TableModel.Row> model = table.rowsAt(result.scn());
        Set<String> expected = new HashSet<>(Reading.sorted(Reading.expected(
                model.size(),
                i -> Stream.concat(
                                model.get((int) i).values().stream(),
                                Stream.of(model.get((int) i).rowId()).filter(id -> hasRowIds))
                        .toArray())));
        List<String> wrong = new ArrayList<>();
        Reading.sorted(rows).stream()
                .filter(row -> !expected.remove(row))
                .forEach(row -> wrong.add("extra " + brief(row)));
        expected.forEach(row -> wrong.add("missing " + brief(row)));
        assertThat(wrong.subList(0, Math.min(3, wrong.size())))
                .as("%s at SCN %d of %s", table, result.scn(), history)
                .isEmpty();
        assertThat(result.state()).isEqualTo(ScanResult.State.EXACT);
        return result;
    }

    static String brief(String row) {
        return row.replaceAll("([^,]{24})[^,]{8,}", "$1...").replaceAll("(, [^,]*){30,}(, [^,]*)$", ", ...$2");
    }
}
