package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recovery against the model of a simulated database. */
class RecoveryTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMomentEqualsTheModel(long seed) {
        Busy busy = Busy.of(seed, folder);
        SplittableRandom random = new SplittableRandom(seed);
        History history = busy.history();
        List<Change> changes = history.orders().changes();
        List<Long> moments = new ArrayList<>(List.of(busy.copy().highestScn(), history.lastScn()));
        for (int i = 0; i < 2; i++) {
            moments.add(random.nextLong(busy.copy().highestScn(), history.lastScn() + 1));
            moments.add(Math.max(
                    busy.copy().highestScn(),
                    changes.get(random.nextInt(changes.size())).commitScn() - i));
        }
        for (long scn : moments) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                for (TableModel table : history.tables()) {
                    assertThat(busy.requireModel(backup, table).scn()).isEqualTo(scn);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBlockThatWasFormattedAtTheCheckpointAndClaimedAfterItKeepsItsRows(boolean freelists) {
        History history = new Scenario(1)
                .freelists(freelists)
                .blockSizes(2048, 4096)
                .only(Activity.INSERTS)
                .steps(300)
                .run(folder);
        List<Path> logs = history.writeLogs(folder.resolve("logs")).stream()
                .map(ArchivedLog::path)
                .toList();
        List<Long> formats = history.formatScns(history.orders()).stream()
                .distinct()
                .limit(8)
                .toList();
        assertThat(formats).hasSizeGreaterThan(3);
        for (long scn : formats) {
            List<Path> files =
                    history.quietCopy(scn).writeTo(folder.resolve("copy" + scn)).paths();
            try (OracleBackup backup = Reading.open(
                    Stream.concat(files.stream(), logs.stream()).toList(),
                    Reading.options().asOf(PointInTime.LATEST))) {
                Busy.requireModel(history, backup, history.orders());
            }
        }
    }

    @Test
    void aPluggableDatabaseThatUsesBothItsOwnUndoAndTheRootsIsRefused() {
        History history =
                new Scenario(1).tenancy(Tenancy.SHARED_UNDO).steps(100).run(folder);
        Busy busy = new Busy(
                history,
                history.quietCopy(history.firstScn()).writeTo(folder.resolve("backup")),
                history.writeLogsWithLocalUndo(folder.resolve("logs"), 1 << 20));
        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, () -> busy.requireModel(backup, history.orders()))
                    .contains("or of the root");
        }
    }

    /** At 39 a TRUNCATE gives blocks away between the copies of two files. */
    @ParameterizedTest
    @MethodSource("seeds")
    @ValueSource(longs = 39)
    void withItsLogsNoBusyBackupIsUnsettled(long seed) {
        Busy busy = Busy.of(seed, folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            busy.history().tables().forEach(table -> busy.requireModel(backup, table));
        }
    }

    /** At 25 a lost log ends recovery before the table's undo was copied. At 166 the table's name is in doubt. */
    @ParameterizedTest
    @MethodSource("seeds")
    @ValueSource(longs = {25, 166})
    void withoutOneLogTheRowsAreRightOrRefused(long seed) {
        Busy busy = Busy.of(seed, folder, Activity.TRUNCATE);
        PointInTime end = PointInTime.of(busy.history().lastScn());
        for (ArchivedLog lost : busy.logs()) {
            List<Path> sources = busy.sources().stream()
                    .filter(path -> !path.equals(lost.path()))
                    .toList();
            boolean needed = lost.nextScn() > busy.copy().highestScn() + 1;
            for (PointInTime moment : Arrays.asList(null, PointInTime.LATEST, end)) {
                try (OracleBackup backup =
                        Reading.open(sources, Reading.options().asOf(moment))) {
                    busy.requireModel(backup, busy.history().orders());
                    assertThat(needed && end.equals(moment))
                            .as("no refusal without " + lost)
                            .isFalse();
                } catch (Refusal e) {
                    assertThat(e.kind())
                            .as(busy.history() + ": " + e.getMessage())
                            .isEqualTo(Refusal.Kind.INPUT);
                    assertThat(e).hasMessageContainingAll("thread " + lost.thread(), "last SCN that can be reached");
                }
            }
        }
    }

    @Test
    void aTableComesBackFromJustBeforeItsTruncateAndItsDrop() {
        History history = new Scenario(3)
                .with(Activity.TRUNCATE, Activity.DROP, Activity.PURGE)
                .run(folder);
        Busy busy = Busy.of(history, history.busyCopy(history.firstScn(), history.scnAt(0.02)), folder);
        TableModel orders = history.orders();
        long truncated = orders.changes().stream()
                .filter(change -> change.operation() == Change.Operation.TRUNCATE)
                .findFirst()
                .orElseThrow()
                .commitScn();
        assertThat(orders.rowsAt(truncated - 1)).isNotEmpty();
        for (long scn : new long[] {truncated - 1, truncated, orders.dropScn() - 1}) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                busy.requireModel(backup, orders);
            }
        }
        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.USAGE, () -> backup.table(orders.name())).contains("there is no table");
        }
    }

    @Test
    void aTimeIsReachedFromTheNewestBackupThatIsOldEnoughInCompressedPieces() throws IOException {
        History history = new Scenario(5).threads(2).run(folder);
        Layout layout = Layout.any(5).with(Axis.CODEC, Codec.ZLIB);
        List<ArchivedLog> logs = history.writeLogs(folder.resolve("logs"));
        Path pieces = folder.resolve("pieces");
        long gap = history.scnAt(0.3);
        List<Path> late = logs.stream()
                .filter(log -> log.nextScn() > gap)
                .map(ArchivedLog::path)
                .toList();
        for (double start : new double[] {0.05, 0.35, 0.8}) {
            Copy copy = history.busyCopy(history.scnAt(start), history.scnAt(start + 0.1))
                    .writeTo(folder.resolve("copy" + start));
            Backup backup = Backup.of(layout).tag("AT" + (int) (start * 100)).time(history.timeOf(copy.highestScn()));
            for (int container :
                    copy.files().stream().map(Copy.File::containerId).distinct().toList()) {
                backup.datafiles(copy.paths(file -> file.containerId() == container));
            }
            (start == 0.8 ? backup.archivedLogs(late) : backup).writeTo(pieces.resolve("at" + start));
        }
        LocalDateTime time = history.timeOf(history.scnAt(0.82));
        try (OracleBackup backup = Reading.open(pieces, Reading.options().asOf(PointInTime.of(time)))) {
            // Up to two SCNs after the second's last may have no redo, and so no time.
            assertThat(Busy.requireModel(history, backup, history.orders()).scn())
                    .isBetween(history.lastScnOf(time), history.lastScnOf(time) + 2);
        }
        try (OracleBackup backup = Reading.open(pieces, Reading.options().asOf(PointInTime.of(history.firstScn())))) {
            assertRefused(Refusal.Kind.INPUT, backup::tables).contains("redo only leads forward");
        }
    }

    /** Blocks that are copied late hold open changes whose undo is only in the logs. */
    @ParameterizedTest
    @MethodSource("seeds")
    void undoThatWasCopiedFirstIsRecoveredToo(long seed) {
        History history = new Scenario(seed).tenancy(Tenancy.NON_CDB).run(folder);
        List<Path> logs = history.writeLogs(folder.resolve("logs")).stream()
                .map(ArchivedLog::path)
                .toList();
        for (double end : new double[] {0.3, 0.6, 0.9}) {
            Copy early =
                    history.quietCopy(history.scnAt(0.1)).withoutCommittedUndo().writeTo(folder.resolve("undo" + end));
            Copy late = history.quietCopy(history.scnAt(end)).writeTo(folder.resolve("tables" + end));
            List<Path> sources = Stream.of(early.paths(Copy.File::undo), late.paths(file -> !file.undo()), logs)
                    .flatMap(List::stream)
                    .toList();
            try (OracleBackup backup =
                    Reading.open(sources, Reading.options().asOf(PointInTime.of(history.scnAt(end))))) {
                history.tables().forEach(table -> Busy.requireModel(history, backup, table));
            }
        }
    }

    @Test
    void aReadOnlyTablespaceNeedsNoLogs() throws IOException {
        Database database = new Database("ORCL");
        database.table("APP.OLD", "ID NUMBER(9)")
                .in(database.tablespace("ARCHIVE").readOnly())
                .row(7);
        WrittenDatabase written = database.write(folder);
        try (OracleBackup backup = Reading.open(written.paths(), Reading.options())) {
            assertThat(backup.contents().databases().get(0).backups().stream()
                            .flatMap(each -> each.datafiles().stream()))
                    .anyMatch(file -> file.scn() < written.checkpoint().scn());
        }
        assertThat(Reading.rows(
                        folder,
                        "APP.OLD",
                        Reading.options()
                                .asOf(PointInTime.of(written.checkpoint().scn()))))
                .containsExactly(List.of("7"));
    }

    @ParameterizedTest
    @CsvSource({"NOLOGGING, operation 19.2", "UNKNOWN_OPERATION, operation 11.22"})
    void anObstacleStopsOnlyItsOwnTableAndOnlyFromItsScn(Activity obstacle, String operation) {
        History history = new Scenario(8).with(obstacle).run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        long scn = history.obstacleScn().orElseThrow();
        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, () -> busy.requireModel(backup, history.orders()))
                    .contains("the log of thread 1 sequence", operation, "can be reached is " + (scn - 1));
            busy.requireModel(backup, history.tables().get(2));
        }
        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn - 1)))) {
            busy.requireModel(backup, history.orders());
        }
    }
}
