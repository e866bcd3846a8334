package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.history.BusyTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that jump between more blocks than are kept replayed in memory. */
class ManyChangesTest {
    private static final int ROWS = 12_000;
    private static final int CHANGES_PER_LOG = 4000;

    /** The columns that say what a change is come before the row's. */
    private static final int ID = 6;

    private static final int COLUMNS = 5;

    @Test
    void eachChangeStartsFromTheRowThatTheLastOneLeft(@TempDir Path folder) {
        Path backup = folder.resolve("backup");
        BusyTable table = new BusyTable(ROWS, folder.resolve("origin"), backup);
        Map<String, List<String>> rows = new HashMap<>();
        Reading.rows(backup, BusyTable.NAME).forEach(row -> rows.put(row.get(0), row));
        table.nextLog(CHANGES_PER_LOG, backup);
        table.nextLog(CHANGES_PER_LOG, backup);

        try (OracleBackup opened = Reading.open(backup)) {
            List<List<String>> changes =
                    Reading.rows(opened.changes(BusyTable.NAME, new ChangeOptions().before(true), new ScanOptions()));
            assertThat(changes).hasSize(2 * CHANGES_PER_LOG);
            for (List<String> change : changes) {
                List<String> row = change.subList(ID, ID + COLUMNS);
                switch (change.get(0)) {
                    case "INSERT" -> assertThat(rows.put(row.get(0), row)).isNull();
                    case "DELETE" -> assertThat(rows.remove(row.get(0))).isEqualTo(row);
                    default ->
                        assertThat(rows.put(row.get(0), row)).isEqualTo(change.subList(ID + COLUMNS, change.size()));
                }
            }
        }
        assertThat(rows).hasSize((int) table.rowCount());
        assertThat(rows.values().stream()
                        .mapToLong(row -> Long.parseLong(row.get(1)))
                        .sum())
                .isEqualTo(table.balance());
    }
}
