package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms of redo that ordinary sites have. */
class EverydayRedoTest {
    @TempDir
    Path folder;

    @Test
    void wholeTransactionsInOneRecordAreReplayedAndReadAsChanges() {
        History history = new Scenario(4)
                .supplementalLogging(false)
                .with(Activity.INDEX_ORGANIZED)
                .steps(250)
                .run(folder);
        assertThat(history.orders().changes()).anyMatch(change -> change.scn() == change.commitScn());
        requireRowsAndChanges(
                history,
                Busy.of(history, history.quietCopy(history.firstScn()), folder).sources());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void arrayUpdatesAndLoadsBelowTheMarkAreReplayedAndReadAsChanges(long seed) {
        History history = new Scenario(seed)
                .supplementalLogging(false)
                .with(Activity.ARRAY_UPDATES, Activity.LOADS_BELOW_MARK)
                .steps(250)
                .run(folder);
        requireRowsAndChanges(
                history,
                Busy.of(history, history.quietCopy(history.firstScn()), folder).sources());
    }

    static LongStream seeds() {
        return Reading.seeds(2);
    }

    @Test
    void loggedCommitCleanoutsAndMarkedSlotsStopNothing() {
        History history = new Scenario(6)
                .lostWriteProtection(true)
                .with(Activity.INDEX_ORGANIZED)
                .steps(250)
                .run(folder);
        requireRowsAndChanges(
                history,
                Busy.of(history, history.quietCopy(history.firstScn()), folder).sources());
    }

    @Test
    void logsWithoutChecksumsAreReadAsFilesAndFromPieces() throws IOException {
        History history = new Scenario(2).withoutLogChecksums().steps(60).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        requireRowsAndChanges(history, busy.sources());

        Path pieces = folder.resolve("pieces");
        Backup.of(Layout.any(2))
                .time(history.timeOf(history.lastScn()))
                .archivedLogs(busy.logs().stream().map(ArchivedLog::path).toList())
                .writeTo(pieces);
        requireRowsAndChanges(history, List.of(folder.resolve("backup"), pieces));
    }

    @Test
    void aZeroedChecksumInALogThatHasThemIsDamage() throws IOException {
        History history = new Scenario(2).logsPerThread(1).steps(60).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        Path log = busy.logs().get(0).path();
        byte[] bytes = Files.readAllBytes(log);
        Arrays.fill(bytes, 2 * 512 + 14, 3 * 512, (byte) 0);
        Files.write(log, bytes);

        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, backup::tables).contains("block 2", "checksum");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"empty", "noise", "header", "header, renamed"})
    void aNewestLogThatCannotBeReadStopsLatestAndChangesButNoEarlierMoment(String damage) throws IOException {
        History history = new Scenario(2).steps(40).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        ArchivedLog newest = busy.logs().get(busy.logs().size() - 1);
        byte[] bytes = Files.readAllBytes(newest.path());
        bytes[512 + 100] ^= 1;
        if (damage.equals("noise")) {
            new Random(1).nextBytes(bytes);
        }
        Files.delete(newest.path());
        Files.write(
                damage.endsWith("renamed") ? newest.path().resolveSibling("x") : newest.path(),
                damage.equals("empty") ? new byte[0] : bytes);
        List<Path> sources = List.of(folder.resolve("backup"), folder.resolve("logs"));

        try (OracleBackup backup = Reading.open(sources, Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, backup::tables).contains("sequence " + newest.sequence());
        }
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> backup.changes(history.orders().name(), new ChangeOptions(), new ScanOptions()))
                    .contains("sequence " + newest.sequence());
        }
        try (OracleBackup backup =
                Reading.open(sources, Reading.options().asOf(PointInTime.of(newest.firstScn() - 1)))) {
            Busy.requireModel(history, backup, history.orders());
        }
    }

    @Test
    void latestWithNoLogsSaysThatThereAreNone() {
        History history = new Scenario(2).steps(10).run(folder);
        Copy copy = history.quietCopy(history.firstScn()).writeTo(folder.resolve("backup"));
        try (OracleBackup backup = Reading.open(copy.paths(), Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, backup::tables).contains("no archived log");
        }
    }

    /** As in a standby's backup, whose last log is not yet archived. */
    @Test
    void filesThatEndAfterTheLogsStopOnlyTheTablesThatNeedThem() {
        History history = new Scenario(3)
                .tenancy(Tenancy.LOCAL_UNDO)
                .logsPerThread(6)
                .steps(200)
                .run(folder);
        List<ArchivedLog> logs = history.writeLogs(folder.resolve("logs")).subList(0, 3);
        long reach = logs.get(2).nextScn() - 1;
        Copy early = history.quietCopy(history.firstScn()).writeTo(folder.resolve("early"));
        Copy late = history.busyCopy(history.firstScn(), history.lastScn())
                .oneCheckpoint()
                .undoLast()
                .writeTo(folder.resolve("late"));
        Copy last = history.quietCopy(history.lastScn()).writeTo(folder.resolve("last"));
        List<Path> logFiles = logs.stream().map(ArchivedLog::path).toList();
        assertThat(late.files()).anyMatch(file -> file.undo() && file.highestScn() > reach);

        List<Path> lateUndo = Stream.of(early.paths(file -> !file.undo()), late.paths(Copy.File::undo), logFiles)
                .flatMap(List::stream)
                .toList();
        try (OracleBackup backup = Reading.open(lateUndo, Reading.options().asOf(PointInTime.LATEST))) {
            assertThat(Busy.requireModel(history, backup, history.orders()).scn())
                    .isEqualTo(reach);
        }

        List<Path> lateTables = Stream.of(
                        early.paths(file -> !file.tablespace().equals("USERS")),
                        last.paths(file -> file.tablespace().equals("USERS")),
                        logFiles)
                .flatMap(List::stream)
                .toList();
        try (OracleBackup backup = Reading.open(lateTables, Reading.options().asOf(PointInTime.LATEST))) {
            assertThat(Busy.requireModel(history, backup, history.still()).scn())
                    .isEqualTo(reach);
            assertRefused(Refusal.Kind.INPUT, () -> Busy.requireModel(history, backup, history.orders()))
                    .contains("sequence " + (logs.get(2).sequence() + 1), "can be reached is " + reach);
        }
    }

    private static void requireRowsAndChanges(History history, List<Path> sources) {
        try (OracleBackup backup = Reading.open(sources, Reading.options().asOf(PointInTime.LATEST))) {
            history.tables().forEach(table -> Busy.requireModel(history, backup, table));
        }
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            Scan changes = backup.changes(history.orders().name(), new ChangeOptions().before(true), new ScanOptions());
            assertThat(ChangesTest.requireModel(changes, history.orders(), history))
                    .isNotEmpty();
        }
    }
}
