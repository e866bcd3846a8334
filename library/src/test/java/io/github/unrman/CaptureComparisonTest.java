package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.testdata.capture.Capture;
import io.github.unrman.testdata.capture.CapturedTable;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;

class CaptureComparisonTest {
    @TempDir
    static Path folder;

    private static List<CapturedTable> tables;
    private static CaptureComparison comparison;

    @BeforeAll
    static void capture() throws IOException {
        SyntheticCapture.writeTo(folder.resolve("capture"), folder);
        tables = Capture.tables(folder.resolve("capture"));
        comparison = new CaptureComparison(folder);
    }

    @AfterAll
    static void close() {
        comparison.close();
    }

    @Test
    void passesOnTrueAnswersAndSkipsOnlyUnknownLayouts() throws IOException {
        assertThat(tables).hasSize(12);
        for (CapturedTable table : tables) {
            if (table.hasUnknownLayout()) {
                assertThatThrownBy(() -> comparison.compare(table)).isInstanceOf(TestAbortedException.class);
            } else {
                comparison.compare(table);
            }
        }
    }

    @Test
    void aLiveExportNeedsTheAnswersRows() throws IOException {
        CapturedTable table = tables.stream()
                .filter(each -> each.name().endsWith(".SCALARS"))
                .findFirst()
                .orElseThrow();
        Path live = folder.resolve("live.parquet");
        assertThatThrownBy(() -> comparison.compareLive(table, live)).hasMessageContaining("live.log");
        try (OracleBackup backup = Reading.open(table.sources(), Reading.options())) {
            backup.table(table.name()).scan().export(live);
            comparison.compareLive(table, live);
            backup.table(table.name()).scan(new ScanOptions().limit(1)).export(live);
            assertThatThrownBy(() -> comparison.compareLive(table, live)).hasMessageContaining("only in SQL's answer");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SCALARS, 1E-130, 2E-130, 1 only in the export",
        "SCALARS, 3DCCCCCD, 3DCCCCCE, 1 only in the export",
        "SCALARS, .123456789, .123456788, 1 only in the export",
        "SCALARS, -4712, -4711, 1 only in the export",
        "SCALARS, 90000.5, 90000, 1 only in the export",
        "SCALARS, 436166C3A9, 436166C3A920, Café",
        "SCALARS, 00FF, NULL, 1 only in the export",
        "SCALARS, FINE, FINER, the exported columns",
        "LOBS, 5B20312E35305D, 5B315D, 1 only in the export",
        "LOBS, -2.0E, -3.0E, 1 only in the export",
        "COUNTERS, '1\n1\n', '1\n', only in the export: [1]",
        "COUNTERS, '3\n', '3\n3\n', only in SQL's answer: [3]",
        "BUSY, 7, 8, only in the export: [7]"
    })
    void failsOnAChangedAnswer(String name, String from, String to, String message, @TempDir Path changed)
            throws IOException {
        CapturedTable table = level1(name);
        TreeMap<Long, Path> answers = new TreeMap<>();
        for (Map.Entry<Long, Path> answer : table.answers().entrySet()) {
            String text = Files.readString(answer.getValue()).replace(from, to);
            answers.put(answer.getKey(), Files.writeString(changed.resolve(answer.getKey() + ".tsv"), text));
        }
        assertFails(new CapturedTable(table.backup(), table.sources(), table.name(), answers), message);
    }

    @Test
    void failsOnARefusal() {
        CapturedTable table = level1("COUNTERS");
        List<Path> withoutParent = table.sources().subList(1, 2);
        assertFails(new CapturedTable(table.backup(), withoutParent, table.name(), table.answers()), "was refused");
    }

    @Test
    void failsOnABusyTableWithNoAnswerNearItsScn() {
        CapturedTable table = level1("BUSY");
        TreeMap<Long, Path> early =
                new TreeMap<>(Map.of(1L, table.answers().lastEntry().getValue()));
        assertFails(new CapturedTable(table.backup(), table.sources(), table.name(), early), "has no answer");
    }

    @Test
    void comparesAsOfWithEachAnswerThatTheLogsReach(@TempDir Path busy) throws IOException {
        History history = new Scenario(2)
                .only(Activity.UPDATES, Activity.DELETES)
                .steps(60)
                .run(busy);
        List<Path> sources = Busy.of(history, history.busyCopy(history.scnAt(0.2), history.scnAt(0.4)), busy)
                .sources();
        TreeMap<Long, Path> answers = new TreeMap<>();
        for (double fraction : new double[] {0.1, 0.5, 0.9}) {
            long scn = history.scnAt(fraction);
            answers.put(scn, SyntheticCapture.writeAnswer(busy.resolve(scn + ".tsv"), history.orders(), scn));
        }
        CapturedTable table =
                new CapturedTable("busy", sources, history.orders().name(), answers);
        comparison.compareAsOf(table);

        answers.put(history.scnAt(0.5), answers.lastEntry().getValue());
        assertThatThrownBy(() -> comparison.compareAsOf(table))
                .hasMessageContaining("as of SCN " + history.scnAt(0.5) + ", differs");
    }

    private static void assertFails(CapturedTable table, String message) {
        assertThatThrownBy(() -> comparison.compare(table))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    private static CapturedTable level1(String name) {
        return tables.stream()
                .filter(table -> table.backup().equals("level1") && table.name().equals("CAPTURE." + name))
                .findFirst()
                .orElseThrow();
    }
}
