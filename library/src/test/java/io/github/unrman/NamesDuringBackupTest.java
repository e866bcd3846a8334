package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copier;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Online backups that catch a RENAME or a DROP. */
class NamesDuringBackupTest {
    @TempDir
    Path folder;

    private int batches;

    @Test
    void noTableGoesByANameThatWasNotCommitted() throws IOException {
        History history = history(Activity.RENAMES);
        long open = renameScn(history, history.still()) - 1;
        Path copy = folder.resolve("copy");
        for (Path file : history.quietCopy(open).writeTo(copy).paths()) {
            if (file.getFileName().toString().contains("undo")) {
                assertThat(rowsOfItsName(history, copy, "APP.STILL")).isEqualTo(open);
                Files.delete(file);
            }
        }

        assertRefused(Refusal.Kind.UNSETTLED, () -> rowsOfItsName(history, copy, "APP.ORDERS"));
        assertRefused(Refusal.Kind.UNSETTLED, () -> rowsOfItsName(history, copy, "APP.STILL"));
        assertThat(Batches.export(copy, folder.resolve("out"), new BatchOptions())
                        .refused())
                .extracting(BatchResult.Refused::table)
                .contains("APP.ORDERS");
    }

    @Test
    void logsGiveTheTableThatHasTheNameAtTheirScn() throws IOException {
        History history = history(Activity.RENAMES);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        Path system = history.quietCopy(history.scnAt(0.05)).writeTo(folder.resolve("early")).paths().stream()
                .filter(file -> file.getFileName().toString().contains("system"))
                .findFirst()
                .orElseThrow();
        int moved = 0;
        for (int order = 0; order < 6; order++) {
            Path copy = folder.resolve("copy" + order);
            history.busyCopy(history.scnAt(0.05), history.lastScn())
                    .seed(order)
                    .undoFirst()
                    .oneCheckpoint()
                    .writeTo(copy);
            if (order % 2 == 0) {
                // SYSTEM was copied before either rename.
                Files.copy(system, copy.resolve(system.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
            moved += rowsOfItsName(history, List.of(copy, logs), "APP.ORDERS") > history.scnAt(0.05) ? 1 : 0;
        }
        assertThat(moved).isPositive();
    }

    @Test
    void aBatchReportsAnOpenDropThatHasLeftOnlyAStub() throws IOException {
        History history = history(Activity.OPEN_PURGE);
        Path copy = folder.resolve("copy");
        List<Path> files = history.quietCopy(history.lastScn()).writeTo(copy).paths();
        BatchResult settled = Batches.export(copy, folder.resolve("settled"), new BatchOptions());
        assertThat(settled.exported()).hasSameSizeAs(history.tables());
        assertThat(settled.refused()).isEmpty();
        for (Path file : files) {
            if (file.getFileName().toString().contains("undo")) {
                Files.delete(file);
            }
        }

        assertThat(Batches.export(copy, folder.resolve("out"), new BatchOptions())
                        .refused())
                .anyMatch(table -> table.reason().contains("being dropped"));
        assertRefused(Refusal.Kind.UNSETTLED, () -> Reading.rows(copy, "APP.STILL"));
    }

    @Test
    void aBatchReportsATableThatAnOpenRenameTookOutOfItsPatterns() throws IOException {
        History history = history(Activity.RENAMES);
        Path copy = folder.resolve("copy");
        Copy files = history.quietCopy(renameScn(history, history.orders()) - 1).writeTo(copy);
        assertThat(batch(history, List.of(copy), "APP.*S*").refused()).isEmpty();
        for (Path undo : files.paths(Copy.File::undo)) {
            Files.delete(undo);
        }

        for (String patterns : List.of("APP.*S*", "APP.ORDERS,APP.STILL")) {
            assertThat(batch(history, List.of(copy), patterns).refused())
                    .singleElement()
                    .matches(table -> table.reason().contains("may have renamed APP.FORMER"));
        }
        assertThat(batch(history, List.of(copy), "APP.STILL").refused()).isEmpty();
        BatchOptions skipping = new BatchOptions().skip(List.of("APP.F*"));
        assertThat(Batches.export(copy, folder.resolve("some"), skipping).refused())
                .hasSize(1);
        assertThat(Batches.export(copy, folder.resolve("one"), skipping.skip(List.of("APP.FORMER")))
                        .refused())
                .isEmpty();
    }

    /** Undo is copied first, and a later transaction may clear the locks in obj$. */
    @ParameterizedTest
    @CsvSource({"RENAMES, INSERTS, *", "RENAMES, INSERTS, APP.*S*", "DROP, INSERTS, *", "DROP, PURGE, *"})
    void aBatchHasTheTablesOfItsScnOrSaysSo(Activity ddl, Activity more, String pattern) {
        History history = history(ddl, more, Activity.LATE_COMPACTION);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        long commit = ddl == Activity.DROP ? history.orders().dropScn() : renameScn(history, history.orders());
        for (int order = 106; order < 110; order++) {
            Path copy = folder.resolve("copy" + order);
            history.busyCopy(commit - (order % 2 == 0 ? 1 : 25), history.lastScn())
                    .seed(order)
                    .undoFirst()
                    .oneCheckpoint()
                    .writeTo(copy);

            batch(history, List.of(copy), pattern);
            assertThat(batch(history, List.of(copy, logs), pattern).refused()).isEmpty();
        }
    }

    /** The tables' files are copied before the commit, and SYSTEM after it. */
    @ParameterizedTest
    @CsvSource({"RENAMES, INSERTS, *", "RENAMES, INSERTS, APP.*S*", "DROP, INSERTS, *", "DROP, PURGE, *"})
    void aBatchReportsATableThatWentBeforeSystemWasCopied(Activity ddl, Activity more, String pattern)
            throws IOException {
        History history = history(ddl, more);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        long commit = ddl == Activity.DROP ? history.orders().dropScn() : renameScn(history, history.orders());
        for (int lead : List.of(1, 25)) {
            for (boolean lateUndo : List.of(true, false)) {
                Path copy = withLaterSystem(history, commit - lead, commit + 1, lateUndo);

                assertThat(batch(history, List.of(copy), pattern).refused()).isNotEmpty();
                assertThat(batch(history, List.of(copy, logs), pattern).refused())
                        .as("%d SCNs before, late undo %s", lead, lateUndo)
                        .isEmpty();
                assertThat(batch(history, List.of(copy), "APP.STILL").refused()).isEmpty();
            }
        }
        Path uncommitted = withLaterSystem(history, commit - 25, commit - 1, true);
        assertThat(batch(history, List.of(uncommitted), pattern).refused()).isEmpty();
    }

    /** Undo may be older than all other files, and later work may clear the locks of the DROP. */
    @ParameterizedTest
    @CsvSource({"INSERTS, 1", "INSERTS, 3", "INSERTS, 11", "PURGE, 1", "PURGE, 2", "PURGE, 26"})
    void aDropIsReportedThoughUndoCannotTakeItBack(Activity more, long seed) throws IOException {
        History history =
                history(seed, Activity.DROP, more, Activity.UPDATES, Activity.STATISTICS, Activity.LATE_COMPACTION);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        long commit = history.orders().dropScn();
        for (long rowsScn : List.of(commit - 1, commit, commit - 20)) {
            for (long undoScn : List.of(commit - 30, history.lastScn())) {
                Path copy = withLaterSystem(history, rowsScn, history.lastScn(), false);
                replace(copy, history.quietCopy(undoScn).withoutCommittedUndo(), Copy.File::undo);

                BatchResult result = batch(history, List.of(copy), "*");
                assertThat(rowsScn == commit || !result.refused().isEmpty()).isTrue();
                assertThat(batch(history, List.of(copy, logs), "*").refused()).isEmpty();
            }
        }
    }

    /** The checkpoint of undo settles the other tables too, but is before the DROP. */
    @Test
    void logsArePreferredToAnEarlierMomentThatLacksATable() throws IOException {
        int movedBack = 0;
        for (long seed = 1; seed <= 4; seed++) {
            History history = history(seed, Activity.DROP, Activity.UPDATES, Activity.DELAYED_CLEANOUT);
            Path logs = folder.resolve("logs" + seed);
            history.writeLogs(logs);
            long commit = history.orders().dropScn();
            Path copy = withLaterSystem(history, commit + 1, history.lastScn(), false);
            replace(copy, history.quietCopy(commit - 2), Copy.File::undo);

            List<BatchResult.Exported> alone =
                    batch(history, List.of(copy), "*").exported();
            movedBack += !alone.isEmpty() && alone.get(0).scn() < commit ? 1 : 0;
            assertThat(batch(history, List.of(copy, logs), "*").refused()).isEmpty();
        }
        assertThat(movedBack).isPositive();
    }

    /** DDL takes its time before it commits. */
    @Test
    void noTableGoesByANameThatItGotAfterItsRowsScn() throws IOException {
        History history = history(Activity.RENAMES);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        long commit = renameScn(history, history.still());
        for (boolean lateUndo : List.of(true, false)) {
            Path copy = withLaterSystem(history, commit - 1, commit + 1, lateUndo);

            assertRefused(Refusal.Kind.UNSETTLED, () -> rowsOfItsName(history, copy, "APP.ORDERS"))
                    .contains("may have got its name after SCN " + (commit - 1));
            assertThat(rowsOfItsName(history, List.of(copy, logs), "APP.ORDERS"))
                    .isGreaterThanOrEqualTo(commit);
        }
        assertThat(rowsOfItsName(history, withLaterSystem(history, commit, history.lastScn(), true), "APP.ORDERS"))
                .isEqualTo(commit);
    }

    private Path withLaterSystem(History history, long scn, long systemScn, boolean lateUndo) throws IOException {
        Path copy = Files.createTempDirectory(folder, "copy");
        history.quietCopy(scn).writeTo(copy);
        replace(
                copy,
                history.quietCopy(systemScn),
                file -> file.tablespace().equals("SYSTEM") || (lateUndo && file.undo()));
        return copy;
    }

    private void replace(Path copy, Copier other, Predicate<Copy.File> which) throws IOException {
        for (Path file :
                other.writeTo(Files.createTempDirectory(folder, "other")).paths(which)) {
            Files.copy(file, copy.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    @Test
    void logsSettleARenameThatIsOpenAtTheBackupsEnd() throws IOException {
        History history = history(Activity.RENAMES);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        long open = renameScn(history, history.orders()) - 1;
        Path copy = folder.resolve("copy");
        history.quietCopy(open).writeTo(copy);
        replace(copy, history.quietCopy(history.scnAt(0.05)), Copy.File::undo);
        List<Path> sources = List.of(copy, logs);

        assertThat(batch(history, List.of(copy), "*").refused())
                .extracting(BatchResult.Refused::table)
                .contains("APP.FORMER");
        // The last fits only the name that was not committed.
        for (String patterns : List.of("*", "APP.*S*", "APP.STILL,APP.F*")) {
            assertThat(batch(history, sources, patterns).refused()).as(patterns).isEmpty();
        }
        assertThat(rowsOfItsName(history, sources, "APP.ORDERS")).isEqualTo(open);
        assertRefused(Refusal.Kind.UNSETTLED, () -> rowsOfItsName(history, sources, "APP.FORMER"));
    }

    @Test
    void aNamedTableIsNotLostWhenTheOthersMoveBeyondItsDrop() throws IOException {
        History history = history(Activity.DROP, Activity.PURGE, Activity.LATE_COMPACTION);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        Path copy = folder.resolve("copy");
        Copy files = history.busyCopy(history.orders().dropScn() - 1, history.lastScn())
                .seed(104)
                .undoFirst()
                .oneCheckpoint()
                .writeTo(copy);
        for (Path undo : files.paths(Copy.File::undo)) {
            Files.delete(undo);
        }

        BatchResult result = batch(history, List.of(copy, logs), "APP.ORDERS,APP.STILL");

        assertThat(Batches.names(result)).containsExactly("APP.STILL");
        assertThat(result.refused()).extracting(BatchResult.Refused::table).containsExactly("APP.ORDERS");
    }

    @Test
    void aBatchDoesNotMoveBeyondTheDropOfItsOnlyTable() {
        History history = history(Activity.DROP, Activity.PURGE);
        Path logs = folder.resolve("logs");
        history.writeLogs(logs);
        for (int order = 0; order < 3; order++) {
            Path copy = folder.resolve("copy" + order);
            history.busyCopy(history.orders().dropScn() - 25, history.lastScn())
                    .seed(order)
                    .undoLast()
                    .oneCheckpoint()
                    .writeTo(copy);

            batch(history, List.of(copy, logs), "APP.O*");
        }
    }

    /** With undo copied first, obj$ no longer shows which rows changed, and tab$ shows that it has lost none. */
    @Test
    void aStatisticsJobHidesNoTable() {
        History history = new Scenario(2)
                .steps(100)
                .tenancy(Tenancy.NON_CDB)
                .only(Activity.INSERTS, Activity.UPDATES, Activity.DELAYED_CLEANOUT)
                .with(Activity.STATISTICS, Activity.LATE_COMPACTION)
                .run(folder.resolve("history"));
        Path copy = folder.resolve("copy");
        history.busyCopy(history.scnAt(0.8), history.lastScn())
                .seed(0)
                .undoFirst()
                .oneCheckpoint()
                .writeTo(copy);

        assertThat(batch(history, List.of(copy), "APP.ST*").refused()).isEmpty();
    }

    /** Each file must have a name of its SCN, and none may be missing unless something is refused. */
    private BatchResult batch(History history, List<Path> sources, String patterns) {
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            BatchResult result =
                    backup.export(folder.resolve("batch" + batches++), new BatchOptions().tables(List.of(patterns)));
            if (result.exported().isEmpty()) {
                assertThat(result.refused()).isNotEmpty();
                return result;
            }
            long scn = result.exported().get(0).scn();
            List<String> wanted = history.tables().stream()
                    .filter(table -> table.dropScn() > scn)
                    .map(table -> table.nameAt(scn))
                    .filter(name -> name.matches(patterns.replace("*", ".*").replace(',', '|')))
                    .toList();
            assertThat(Batches.names(result)).isSubsetOf(wanted);
            if (result.refused().isEmpty()) {
                assertThat(Batches.names(result)).hasSameElementsAs(wanted);
            }
            return result;
        }
    }

    private History history(Activity... ddl) {
        return history(1, ddl);
    }

    private History history(long seed, Activity... ddl) {
        return new Scenario(seed)
                .steps(100)
                .tenancy(Tenancy.NON_CDB)
                .blockSizes(8192, 2048)
                .only(Activity.INSERTS)
                .with(ddl)
                .run(folder.resolve("history" + seed));
    }

    private static long renameScn(History history, TableModel table) {
        return LongStream.rangeClosed(history.firstScn(), history.lastScn())
                .filter(scn -> !table.nameAt(scn).equals(table.name()))
                .findFirst()
                .orElseThrow();
    }

    private static long rowsOfItsName(History history, Path source, String name) {
        return rowsOfItsName(history, List.of(source), name);
    }

    /** Returns the SCN, at which the rows must be those of the table with that name. */
    private static long rowsOfItsName(History history, List<Path> sources, String name) {
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            List<List<String>> rows = new ArrayList<>();
            long scn = backup.table(name)
                    .scan()
                    .forEach(rows::clear, Reading.into(rows))
                    .scn();
            List<TableModel> named = history.tables().stream()
                    .filter(table -> table.nameAt(scn).equals(name))
                    .toList();
            assertThat(named).as("%s at SCN %d", name, scn).hasSize(1);
            List<TableModel.Row> model = named.get(0).rowsAt(scn);
            assertThat(Reading.sorted(rows))
                    .isEqualTo(Reading.sorted(Reading.expected(
                            model.size(), row -> model.get((int) row).values().toArray())));
            return scn;
        }
    }
}
