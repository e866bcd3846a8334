package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.TableHistory;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A table's history against the model of a simulated database. */
class HistoryTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(2);
    }

    @Test
    void filesThatWereCopiedBeforeSystemCountAsOfTheirOwnBackup() {
        History history = new Scenario(1).steps(100).run(folder);
        Path all = folder.resolve("all");
        history.writeLogs(all.resolve("logs"));
        List<Long> lastCheckpoints = new ArrayList<>();
        for (double start : List.of(0.0, 0.8)) {
            lastCheckpoints.add(history
                    .busyCopy(history.scnAt(start), history.scnAt(start + 0.2))
                    .undoFirst()
                    .writeTo(all.resolve("at" + start))
                    .files()
                    .stream()
                    .mapToLong(Copy.File::checkpoint)
                    .max()
                    .orElseThrow());
        }

        TableHistory found = read(all, history.orders().name(), 1000);

        assertThat(found.backups()).extracting(TableHistory.Backup::scn).isEqualTo(lastCheckpoints);
        assertThat(found.events())
                .as("transactions between the backups")
                .anyMatch(event -> event.scn() < history.scnAt(0.8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDroppedTableHasItsBackupsItsDdlAndItsLargestTransactions(long seed) {
        Scenario scenario =
                new Scenario(seed).with(Activity.TRUNCATE, Activity.DROP).steps(200);
        History history = (seed % 2 == 0 ? scenario.with(Activity.PURGE) : scenario).run(folder);
        TableModel orders = history.orders();
        Path all = folder.resolve("all");
        history.writeLogs(all.resolve("logs"));
        List<Long> nights = List.of(history.firstScn(), history.scnAt(0.3), history.lastScn());
        nights.forEach(scn -> history.quietCopy(scn).writeTo(all.resolve("at" + scn)));

        TableHistory found = read(all, orders.name(), 3);

        assertThat(found.losses()).isEmpty();
        assertThat(found.backups())
                .extracting(TableHistory.Backup::scn)
                .isEqualTo(nights.subList(0, seed % 2 == 0 ? 2 : 3));
        assertThat(found.backups()).allMatch(backup -> backup.dropped() == (backup.scn() == history.lastScn()));
        try (OracleBackup first = Reading.open(
                all, Reading.options().untilScn(found.backups().get(0).scn()))) {
            assertThat(first.tablesLike(List.of("ORDERS")))
                    .singleElement()
                    .extracting(TableInfo::bytes)
                    .isEqualTo(found.backups().get(0).bytes());
        }
        List<String> ddl = new ArrayList<>();
        for (long scn = history.firstScn() + 1; scn <= orders.dropScn(); scn++) {
            List<TableModel.Column> columns = orders.columnsAt(scn);
            if (columns.size() > orders.columnsAt(scn - 1).size()) {
                ddl.add(scn + " ALTER +" + columns.get(columns.size() - 1).name() + " NUMBER(9)");
            } else if (scn == orders.dropScn() || orders.dataObjectIdAt(scn) != orders.dataObjectIdAt(scn - 1)) {
                ddl.add(scn + (scn == orders.dropScn() ? " DROP " : " TRUNCATE "));
            }
        }
        assertThat(found.events().stream()
                        .filter(event -> event.kind() != TableHistory.Kind.TRANSACTION)
                        .map(event -> event.scn() + " " + event.kind() + " " + event.detail()))
                .isEqualTo(ddl);

        Map<Long, List<Change>> commits = orders.changes().stream()
                .filter(change -> change.operation() != Change.Operation.TRUNCATE)
                .collect(Collectors.groupingBy(Change::commitScn));
        List<TableHistory.Event> largest = found.events().stream()
                .filter(event -> event.kind() == TableHistory.Kind.TRANSACTION)
                .toList();
        assertThat(largest.stream().map(event -> (int) (event.inserted() + event.updated() + event.deleted())))
                .containsExactlyInAnyOrderElementsOf(commits.values().stream()
                        .map(List::size)
                        .sorted(Comparator.reverseOrder())
                        .limit(3)
                        .toList());
        assertThat(largest)
                .allSatisfy(event -> assertThat(event.deleted())
                        .isEqualTo(commits.get(event.scn()).stream()
                                .filter(change -> change.operation() == Change.Operation.DELETE)
                                .count()));

        for (TableHistory.Event event : found.events()) {
            assertThat(event.user()).isEqualTo("APP");
            assertThat(event.time()).isEqualTo(history.timeOf(event.scn()));
            assertThat(orders.rowsAt(event.asOf())).isEqualTo(orders.rowsAt(event.scn() - 1));
            try (OracleBackup backup = Reading.open(all, Reading.options().asOf(PointInTime.of(event.asOf())))) {
                Busy.requireModel(history, backup, orders);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableThatNoBackupHoldsHasItsCreation(long seed) {
        History history = new Scenario(seed).with(Activity.CREATE).steps(60).run(folder);
        Path all = folder.resolve("all");
        history.writeLogs(all.resolve("logs"));
        history.quietCopy(history.firstScn()).writeTo(all.resolve("backup"));

        TableHistory found = read(all, "APP.LATE", 3);

        assertThat(found.backups()).isEmpty();
        assertThat(found.losses()).isEmpty();
        assertThat(found.events()).extracting(TableHistory.Event::kind).containsExactly(TableHistory.Kind.CREATE);
        TableHistory.Event creation = found.events().get(0);
        assertThat(creation.user()).isEqualTo("APP");
        assertThat(creation.time()).isEqualTo(history.timeOf(creation.scn()));
        for (long scn : List.of(creation.asOf(), creation.scn() - 1, creation.scn())) {
            try (OracleBackup backup = Reading.open(all, Reading.options().asOf(PointInTime.of(scn)))) {
                assertThat(backup.tablesLike(List.of("LATE"))).hasSize(scn == creation.scn() ? 1 : 0);
            }
        }
    }

    @Test
    void whatIsNotKnownIsSaid() throws IOException {
        History history = new Scenario(1).steps(60).run(folder);
        Path all = folder.resolve("all");
        history.quietCopy(history.firstScn()).writeTo(all.resolve("backup"));
        assertThat(read(all, "orders", 1).notes()).singleElement().asString().contains("No archived logs");
        assertRefused(Refusal.Kind.USAGE, () -> read(all, "ORDRES", 1)).contains("there is no table", "ORDERS");

        Files.delete(history.writeLogs(all.resolve("logs")).get(2).path());
        assertThat(read(all, "orders", 1).losses()).singleElement().asString().contains("sequence 17");
    }

    private static TableHistory read(Path sources, String table, int transactions) {
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            return backup.history(table, transactions);
        }
    }
}
