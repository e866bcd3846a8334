package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Batches from copies of a running database, whose files have different checkpoints. */
class BatchMomentTest {
    private static final List<Boolean> GAVE_ROWS_ALONE = new ArrayList<>();

    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void allTablesHaveTheRowsOfOneScn(long seed) throws IOException {
        History history = new Scenario(seed).tenancy(Tenancy.NON_CDB).steps(150).run(folder.resolve("history"));
        var busy = history.busyCopy(history.scnAt(0.4), history.scnAt(0.6));
        Path copy = folder.resolve("copy");
        (seed % 2 == 0 ? busy.undoLast() : busy.undoFirst()).writeTo(copy);

        BatchResult alone = Batches.export(copy, folder.resolve("alone"), new BatchOptions());
        assertThat(alone.refused()).allMatch(table -> table.kind() == Refusal.Kind.UNSETTLED);
        GAVE_ROWS_ALONE.add(!alone.exported().isEmpty());
        if (!alone.exported().isEmpty()) {
            assertOneMoment(history, alone);
        }

        history.writeLogs(copy.resolve("logs"));
        Path out = folder.resolve("with logs");
        BatchResult recovered = Batches.export(copy, out, new BatchOptions());
        assertOneMoment(history, recovered);
        assertThat(recovered.refused()).isEmpty();
        Map<String, String> files = Batches.files(out);
        Files.delete(recovered.exported().get(0).files().get(0));
        Batches.export(copy, out, new BatchOptions().resume(true));
        assertThat(Batches.files(out)).isEqualTo(files);

        long scn = history.scnAt(0.9);
        BatchResult later = Batches.export(
                copy,
                folder.resolve("later"),
                new BatchOptions(),
                Batches.options().asOf(PointInTime.of(scn)));
        assertOneMoment(history, later);
        assertThat(later.exported()).hasSameSizeAs(history.tables()).allMatch(table -> table.scn() == scn);
    }

    /** With no logs, undo that was copied first may settle no table. */
    @AfterAll
    static void mostBatchesGaveRowsWithNoLogs() {
        assertThat(Collections.frequency(GAVE_ROWS_ALONE, true)).isGreaterThanOrEqualTo(GAVE_ROWS_ALONE.size() * 3 / 4);
    }

    private static void assertOneMoment(History history, BatchResult result) {
        assertThat(result.exported().stream().map(BatchResult.Exported::scn).distinct())
                .hasSize(1);
        for (BatchResult.Exported table : result.exported()) {
            TableModel model = history.tables().stream()
                    .filter(each -> each.name().equals(table.origin().toString()))
                    .findFirst()
                    .orElseThrow();
            var rows = model.rowsAt(table.scn());
            assertThat(Reading.sorted(DuckDb.rows(table.files().get(0))))
                    .isEqualTo(Reading.sorted(Reading.expected(
                            rows.size(), row -> rows.get((int) row).values().toArray())));
        }
    }
}
