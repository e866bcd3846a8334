package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An export of a table whose undo was copied before it. */
class BusyBackupTest {
    @Test
    void anExportFallsBackOnTheMomentOfTheUndo(@TempDir Path folder) throws IOException {
        int fallbacks = 0;
        for (long seed = 0; seed < 8; seed++) {
            History history = new Scenario(seed).run(folder.resolve("history" + seed));
            Copy copy = history.busyCopy(history.scnAt(0.5), history.scnAt(0.6))
                    .undoFirst()
                    .writeTo(folder.resolve("copy" + seed));
            try (OracleBackup backup = Reading.open(copy.paths(), Reading.options())) {
                for (TableModel table : history.tables()) {
                    Scan scan = backup.table(table.name()).scan(new ScanOptions().rowId(true));
                    Path file = folder.resolve("rows.parquet");
                    if (settled(() -> scan.forEach(batch -> {})) == null) {
                        ScanResult result = settled(() -> scan.export(file).scan());
                        if (result != null) {
                            fallbacks++;
                            assertThat(DuckDb.query("SELECT _ROWID FROM read_parquet($file)", file))
                                    .as("%s of %s", table, history)
                                    .extracting(row -> row.get(0))
                                    .containsExactlyInAnyOrderElementsOf(table.rowsAt(result.scn()).stream()
                                            .map(TableModel.Row::rowId)
                                            .toList());
                        }
                    }
                }
            }
        }
        assertThat(fallbacks).isPositive();
    }

    private static ScanResult settled(Supplier<ScanResult> job) {
        try {
            return job.get();
        } catch (Refusal e) {
            assertThat(e.kind()).as(e.getMessage()).isEqualTo(Refusal.Kind.UNSETTLED);
            return null;
        }
    }
}
