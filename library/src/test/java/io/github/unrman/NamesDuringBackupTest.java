package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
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
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Online backups that catch a RENAME or a DROP. */
class NamesDuringBackupTest {
    @TempDir
    Path folder;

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

    private History history(Activity ddl) {
        return new Scenario(1)
                .steps(100)
                .tenancy(Tenancy.NON_CDB)
                .blockSizes(8192, 2048)
                .only(Activity.INSERTS, ddl)
                .run(folder.resolve("history"));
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
