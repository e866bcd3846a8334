package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Online backups that begin just before a table or partition is truncated, read with no logs. */
class TruncateDuringBackupTest {
    @Test
    void theRowsAreThoseOfTheReportedScnOrAreRefused(@TempDir Path folder) {
        int exported = 0;
        int refused = 0;
        for (long seed : Reading.seeds(2).toArray()) {
            Reading.empty(folder);
            History history = new Scenario(seed)
                    .steps(100)
                    .tenancy(Tenancy.LOCAL_UNDO)
                    .blockSizes(2048, 2048)
                    .only(Activity.INSERTS, Activity.TRUNCATE, Activity.PARTITIONS, Activity.TRUNCATE_PARTITION)
                    .run(folder.resolve("history" + seed));
            for (TableModel table : List.of(history.orders(), history.table("PARTS"))) {
                // With inserts only, what removes rows is a TRUNCATE.
                long scn = table.changes().stream()
                        .filter(change -> change.operation() != Change.Operation.INSERT)
                        .findFirst()
                        .orElseThrow()
                        .commitScn();
                for (int order = 0; order < 16; order++) {
                    // A quarter of the backups begin after it.
                    long from = Math.min(history.lastScn(), order % 4 == 0 ? scn + 40 : scn - 2 - order / 2);
                    Copy copy = history.busyCopy(from, Math.min(history.lastScn(), scn + 40))
                            .seed(order)
                            .oneCheckpoint()
                            .writeTo(folder.resolve("copy" + (exported + refused)));
                    // Undo would take the dictionary back, and show that the segment is newer.
                    List<Path> files = copy.paths().stream()
                            .filter(file ->
                                    from > scn || !file.getFileName().toString().contains("undo"))
                            .toList();
                    try (OracleBackup backup = Reading.open(files, Reading.options())) {
                        Busy.requireModel(history, backup, table);
                        exported++;
                    } catch (Refusal e) {
                        assertThat(e.kind()).isIn(Refusal.Kind.UNSETTLED, Refusal.Kind.INPUT);
                        refused++;
                    }
                }
            }
        }
        assertThat(exported).isGreaterThanOrEqualTo((exported + refused) / 5);
        assertThat(refused).isPositive();
    }
}
