package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.capture.Answer;
import io.github.unrman.testdata.capture.CapturedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.opentest4j.TestAbortedException;

/** Compares exports of a capture's tables with SQL's answers. It keeps the last backup open for the next table. */
final class CaptureComparison implements AutoCloseable {
    private static final int ROWS_SHOWN = 3;
    private static final int ROW_WIDTH = 300;

    private final Path parquet;
    private List<Path> openSources = List.of();
    private OracleBackup backup;

    CaptureComparison(Path scratch) {
        parquet = scratch.resolve("table.parquet");
    }

    /** Fails on other rows than SQL's and on a refusal; aborts the test on a refusal that is right. */
    void compare(CapturedTable table) throws IOException {
        requireAnswer(table, export(table).scan().scn());
    }

    /** Compares --as-of with a busy table's answers, from the last that the logs reach back to the end of the backup. */
    void compareAsOf(CapturedTable table) throws IOException {
        long latest = exportAsOf(table, PointInTime.LATEST);
        List<Long> moments = List.copyOf(table.answers().headMap(latest, true).descendingKeySet());
        int compared = 0;
        try {
            // The nearest answers one by one, and then ever fewer.
            for (int i = 0; i < moments.size(); i += 1 + i / 8, compared++) {
                requireAnswer(table, exportAsOf(table, PointInTime.of(moments.get(i))));
            }
        } catch (Refusal refusal) {
            if (!refusal.getMessage().contains("redo only leads forward")) {
                throw refusal;
            }
        }
        if (compared == 0) {
            throw new AssertionError(table.name() + " has no answer between the end of its backup and SCN " + latest);
        }
    }

    private long exportAsOf(CapturedTable table, PointInTime moment) {
        try (OracleBackup recovered =
                Reading.open(table.sources(), Reading.options().asOf(moment))) {
            return recovered.table(table.name()).scan().export(parquet).scan().scn();
        }
    }

    private void requireAnswer(CapturedTable table, long scn) throws IOException {
        List<String> differences = new ArrayList<>();
        for (Path file : table.answersAsOf(scn)) {
            Answer answer = Answer.read(file);
            String difference = difference(answer.rows(), ExportedRows.read(parquet, answer));
            if (difference.isEmpty()) {
                return;
            }
            differences.add(file + difference);
        }
        throw new AssertionError(table.name() + " in " + table.backup() + ", as of SCN " + scn + ", "
                + (differences.isEmpty() ? "has no answer" : "differs from " + String.join("\nand ", differences)));
    }

    /** Fails unless a table's export over JDBC has SQL's rows, and the schema of its backup's export. */
    void compareLive(CapturedTable table, Path live) throws IOException {
        compareRows(table, live);
        export(table);
        assertThat(DuckDb.schema(live)).isEqualTo(DuckDb.schema(parquet));
        assertThat(DuckDb.footer(live).get("unrman.columns"))
                .isEqualTo(DuckDb.footer(parquet).get("unrman.columns"));
    }

    /** Fails unless an export over JDBC, of a table or of its loaded copy, has SQL's rows. */
    static void compareRows(CapturedTable table, Path live) throws IOException {
        if (table.hasUnknownLayout() && !Files.exists(live)) {
            throw new TestAbortedException(table.name() + " was refused over JDBC");
        }
        assertThat(live).as("the export over JDBC; see logs/live.log").exists();
        Answer answer = Answer.read(table.answers().get(CapturedTable.ANY_SCN));
        assertThat(difference(answer.rows(), ExportedRows.read(live, answer))).isEmpty();
    }

    private ExportResult export(CapturedTable table) {
        try {
            if (!table.sources().equals(openSources)) {
                close();
                backup = Reading.open(table.sources(), Reading.options());
                openSources = table.sources();
            }
            return backup.table(table.name()).scan().export(parquet);
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.INPUT && table.hasUnknownLayout()) {
                throw new TestAbortedException(refusal.getMessage(), refusal);
            }
            throw new AssertionError(
                    table.name() + " in " + table.backup() + " was refused: " + refusal.getMessage(), refusal);
        }
    }

    /** Empty if both have the same rows, each as often. */
    private static String difference(List<List<Object>> expected, List<List<Object>> exported) {
        Map<List<Object>, Integer> surplus = new HashMap<>();
        exported.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        return describe("only in SQL's answer", surplus, -1) + describe("only in the export", surplus, 1);
    }

    private static String describe(String where, Map<List<Object>, Integer> surplus, int sign) {
        List<List<Object>> rows = surplus.keySet().stream()
                .filter(row -> Integer.signum(surplus.get(row)) == sign)
                .toList();
        List<String> shown = rows.stream()
                .limit(ROWS_SHOWN)
                .map(row -> String.format("%." + ROW_WIDTH + "s", row))
                .toList();
        return rows.isEmpty() ? "" : "\n  " + rows.size() + " " + where + ": " + String.join(", ", shown);
    }

    @Override
    public void close() {
        if (!openSources.isEmpty()) {
            openSources = List.of();
            backup.close();
        }
    }
}
