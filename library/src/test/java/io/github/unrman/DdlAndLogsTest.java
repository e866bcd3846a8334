package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sound backups whose blocks contradict each other because of DDL. That is no damage, and their logs mend it. */
class DdlAndLogsTest {
    /** At 3 an obj$ row migrates during the copy. At 5 a TRUNCATE formats the bitmap anew after the header was copied. */
    @ParameterizedTest
    @CsvSource({"3,NOTES,name cannot be read", "5,ORDERS,used anew"})
    void itIsUnsettledUntilTheLogsAreAdded(long seed, String name, String cause, @TempDir Path folder) {
        Busy busy = backUp(seed, folder);
        TableModel table = busy.history().table(name);

        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            busy.requireModel(backup, table);
            assertThat(backup.verify().damage().faults()).isEmpty();
            BatchResult batch = backup.export(folder.resolve("batch"), new BatchOptions());
            assertThat(batch.refused()).isEmpty();
            assertThat(Batches.names(batch)).contains(table.name());
        }
        try (OracleBackup backup = Reading.open(busy.copy().paths(), Reading.options())) {
            assertThatThrownBy(() -> busy.requireModel(backup, table))
                    .hasMessageContaining(cause)
                    .isInstanceOfSatisfying(
                            Refusal.class, e -> assertThat(e.kind()).isEqualTo(Refusal.Kind.UNSETTLED));
        }
    }

    private static Busy backUp(long seed, Path folder) {
        History history = new Scenario(seed)
                .only(
                        Activity.ADDED_COLUMNS,
                        Activity.OPEN_DDL,
                        Activity.STATISTICS,
                        Activity.DROP,
                        Activity.TRUNCATE,
                        Activity.INSERTS)
                .steps(60)
                .blockSizes(2048, 2048)
                .run(folder.resolve("history"));
        return Busy.of(
                history,
                history.busyCopy(history.scnAt(0.2), history.scnAt(0.65))
                        .oneCheckpoint()
                        .seed(seed),
                folder);
    }
}
