package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An object and a nested table in a database under load, against the models of their stored rows. */
class ObjectsInLogsTest {
    private static final String TABLE = "VISITS";
    private static final List<Boolean> HAD_UPDATES = new ArrayList<>();

    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(2);
    }

    @AfterAll
    static void mostHistoriesHadUpdatesAfterTheirBackup() {
        assertThat(10 * Collections.frequency(HAD_UPDATES, true)).isGreaterThanOrEqualTo(9 * HAD_UPDATES.size());
    }

    private Busy busy(long seed) {
        return Busy.of(
                seed,
                new Scenario(seed)
                        .withObjects()
                        .only(Activity.INSERTS, Activity.UPDATES, Activity.DELETES, Activity.ROLLBACKS)
                        .steps(900),
                folder);
    }

    private static String place(List<Object> stored) {
        return "{QTY=" + stored.get(2) + ", DUE=" + stored.get(3) + "}";
    }

    private static List<String> model(History history, long scn) {
        List<TableModel.Row> elements = history.table(TABLE + "_NT").rowsAt(scn);
        return history.table(TABLE).rowsAt(scn).stream()
                .map(TableModel.Row::values)
                .map(row -> row.get(0) + ", " + place(row) + ", "
                        + (row.get(4) == null
                                ? null
                                : elements.stream()
                                        .filter(element ->
                                                element.values().get(0).equals(row.get(4)))
                                        .map(element -> (Long) element.values().get(1))
                                        .sorted(Comparator.nullsFirst(Comparator.naturalOrder()))
                                        .toList()))
                .map(row -> "[" + row + "]")
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRowAndItsElementsAreOfOneMoment(long seed) {
        Busy busy = busy(seed);
        History history = busy.history();
        Set<List<String>> seen = new HashSet<>();

        for (OpenOptions options :
                List.of(Reading.options(), Reading.options().asOf(PointInTime.of(history.lastScn())))) {
            try (OracleBackup backup = Reading.open(busy.sources(), options)) {
                List<List<String>> rows = new ArrayList<>();
                long scn = backup.table(history.table(TABLE).name())
                        .scan()
                        .forEach(rows::clear, Reading.into(rows))
                        .scn();

                assertThat(Reading.sorted(rows)).isEqualTo(model(history, scn));
                seen.add(Reading.sorted(rows));
            }
        }
        assertThat(seen).hasSize(2);
    }

    @Test
    void changesInTextHaveAGeometrysAttributes() {
        Busy busy = busy(0);
        TableModel table = busy.history().table("SPOTS");
        long from = busy.copy().highestScn() + 1;
        List<String> inserted = table.changes().stream()
                .filter(change -> change.operation() == Change.Operation.INSERT && change.commitScn() >= from)
                .map(change -> "\"SDO_SRID\":" + change.after().get(3) + ",")
                .toList();

        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            Scan changes =
                    backup.changes(table.name(), new ChangeOptions().from(PointInTime.of(from)), new ScanOptions());
            assertThat(inserted).isNotEmpty();
            assertThat(String.join("", ObjectsTest.lines(changes, Format.JSON_LINES)))
                    .contains(inserted);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void changesHaveWholeObjectsAndRefuseANestedTable(long seed) {
        Busy busy = busy(seed);
        TableModel table = busy.history().table(TABLE);
        long from = busy.copy().highestScn() + 1;
        List<Change> updates = table.changes().stream()
                .filter(change -> change.operation() == Change.Operation.UPDATE && change.commitScn() >= from)
                .toList();
        HAD_UPDATES.add(!updates.isEmpty());

        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            ChangeOptions range = new ChangeOptions().from(PointInTime.of(from)).before(true);
            assertThat(Reading.rows(backup.changes(table.name(), range, new ScanOptions().select(List.of("PLACE")))))
                    .filteredOn(row -> row.get(0).equals("UPDATE"))
                    .map(row -> row.get(7) + " to " + row.get(6))
                    .containsExactlyInAnyOrderElementsOf(updates.stream()
                            .map(change -> place(change.before()) + " to " + place(change.after()))
                            .toList());
            Reading.assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(backup.changes(table.name(), range, new ScanOptions())))
                    .contains("column NOTES", "nested table");
        }
    }
}
