package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Landmarks;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A default export and default changes leave nothing out between them, and repeat nothing. */
class ChangesAfterExportTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theyMeetExactly(long seed) {
        Scenario scenario = new Scenario(seed).threads(1 + (int) (seed % 2)).steps(250);
        History history = (seed % 3 == 0 ? scenario.with(Activity.TRUNCATE) : scenario).run(folder);
        List<Path> logs = paths(history.writeLogs(folder.resolve("logs")));
        SplittableRandom random = new SplittableRandom(seed);
        Landmarks landmarks = new Landmarks(history);
        for (int i = 0; i < 3; i++) {
            long start = landmarks.draw(random);
            Copy copy = history.busyCopy(start, landmarks.within(start + random.nextLong(1L << (3 + 3 * i))))
                    .writeTo(folder.resolve("copy" + i));
            try (OracleBackup backup = Reading.open(
                    Stream.concat(copy.paths().stream(), logs.stream()).toList(), Reading.options())) {
                for (TableModel table : List.of(history.orders(), history.table("WIDE"))) {
                    long exported = Busy.requireModel(history, backup, table).scn();
                    ChangeOptions range =
                            new ChangeOptions().before(true).from(i == 1 ? PointInTime.of(exported + 1) : null);
                    Scan changes = backup.changes(table.name(), range, new ScanOptions());
                    assertThat(ChangesTest.requireModel(changes, table, history))
                            .hasSize((int) table.changes().stream()
                                    .filter(change -> change.commitScn() > exported)
                                    .count());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theyMeetWhereAColumnCannotBeRead(long seed) {
        History history = new Scenario(seed).withEncryptedMemo().steps(150).run(folder);
        Busy busy = Busy.of(history, history.busyCopy(history.scnAt(0.3), history.scnAt(0.6)), folder);
        ScanOptions others = new ScanOptions().exclude(List.of(seed % 2 == 0 ? "MEMO" : "*.MEM?"));
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            for (TableModel table : List.of(history.orders(), history.still())) {
                ScanResult exported = backup.table(table.name()).scan(others).forEach(batch -> {});
                ScanResult changes = backup.changes(table.name(), new ChangeOptions(), others)
                        .forEach(batch -> {});
                assertThat(changes.fromScn()).as(table.name()).isEqualTo(exported.scn() + 1);
            }
        }
    }

    @Test
    void nothingNewIsAnEmptySuccess() {
        History history = new Scenario(1).steps(40).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.lastScn()), folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            for (PointInTime from : new PointInTime[] {null, PointInTime.of(history.lastScn() + 1)}) {
                ScanResult result = backup.changes(
                                history.orders().name(), new ChangeOptions().from(from), new ScanOptions())
                        .forEach(batch -> {});
                assertThat(List.of(result.rows(), result.fromScn(), result.scn()))
                        .containsExactly(0L, history.lastScn() + 1, history.lastScn());
            }
            Path file = folder.resolve("none.parquet");
            backup.changes(history.orders().name(), new ChangeOptions(), new ScanOptions())
                    .export(file);
            assertThat(DuckDb.footer(file))
                    .containsEntry("unrman.from_scn", String.valueOf(history.lastScn() + 1))
                    .containsEntry("unrman.scn", String.valueOf(history.lastScn()));
            ChangeOptions beyond = new ChangeOptions().from(PointInTime.of(history.lastScn() + 9));
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> backup.changes(history.orders().name(), beyond, new ScanOptions()))
                    .contains("cannot be reached");
        }
    }

    @Test
    void aTransactionThatBeganBeforeTheLogsStopsOnlyTheTablesThatItHadChanged() {
        History history = new Scenario(2).logsPerThread(40).steps(250).run(folder);
        List<ArchivedLog> logs = history.writeLogs(folder.resolve("logs"));
        int refused = 0;
        int read = 0;
        for (int first = 2; first < logs.size(); first += 4) {
            long start = logs.get(first).firstScn();
            Copy copy = history.quietCopy(start).writeTo(folder.resolve("copy" + first));
            List<Path> sources = Stream.concat(copy.paths().stream(), paths(logs.subList(first, logs.size())).stream())
                    .toList();
            try (OracleBackup backup = Reading.open(sources, Reading.options())) {
                for (TableModel table : List.of(history.orders(), history.table("WIDE"), history.still())) {
                    List<Change> later = table.changes().stream()
                            .filter(change -> change.commitScn() > start)
                            .toList();
                    try {
                        Scan changes =
                                backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions());
                        assertThat(ChangesTest.requireModel(changes, table, history))
                                .hasSameSizeAs(later);
                        read++;
                    } catch (Refusal e) {
                        assertThat(table).isNotEqualTo(history.still());
                        assertThat(e).hasMessageContaining("changed the table before the logs begin");
                        refused++;
                    }
                }
            }
        }
        assertThat(refused).isPositive();
        assertThat(read).isGreaterThan(12);
    }

    @Test
    void anEarlierStartTakesTheBackupThatIsOldEnough() throws IOException {
        History history = new Scenario(4).steps(150).run(folder);
        history.writeLogs(folder.resolve("all/logs"));
        history.busyCopy(history.scnAt(0.05), history.scnAt(0.2)).writeTo(folder.resolve("all/monday"));
        history.busyCopy(history.scnAt(0.7), history.scnAt(0.8)).writeTo(folder.resolve("all/tuesday"));
        long from = history.scnAt(0.21);
        try (OracleBackup backup = Reading.open(folder.resolve("all"), Reading.options())) {
            Scan changes = backup.changes(
                    history.orders().name(),
                    new ChangeOptions().before(true).from(PointInTime.of(from)),
                    new ScanOptions());
            assertThat(ChangesTest.requireModel(changes, history.orders(), history))
                    .isNotEmpty()
                    .hasSize((int) history.orders().changes().stream()
                            .filter(change -> change.commitScn() >= from)
                            .count());
        }
    }

    @Test
    void anIdThatIsNoTablesIsRefused() {
        History history = new Scenario(1).steps(40).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        for (List<Path> sources : List.of(busy.sources(), paths(busy.logs()))) {
            try (OracleBackup backup = Reading.open(sources, Reading.options())) {
                assertRefused(
                                Refusal.Kind.USAGE,
                                () -> backup.changes(424242, "ID NUMBER", null, new ChangeOptions(), new ScanOptions()))
                        .contains("that data object id");
            }
        }
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            assertThat(Reading.rows(backup.changes(
                            history.still().dataObjectIdAt(0),
                            "ID NUMBER",
                            null,
                            new ChangeOptions(),
                            new ScanOptions())))
                    .isEmpty();
        }
    }

    private static List<Path> paths(List<ArchivedLog> logs) {
        return logs.stream().map(ArchivedLog::path).toList();
    }
}
