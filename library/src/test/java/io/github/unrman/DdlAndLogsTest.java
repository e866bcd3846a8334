package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copier;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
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

    @Test
    void verifyReadsATableThatOnlyTheLogsCanPlan(@TempDir Path folder) throws IOException {
        History history = new Scenario(1)
                .steps(60)
                .blockSizes(2048, 2048)
                .only(Activity.INSERTS, Activity.PARTITIONS, Activity.TRUNCATE_PARTITION)
                .run(folder.resolve("history"));
        TableModel table = history.table("PARTS");
        long truncated = table.changes().stream()
                .filter(change -> change.operation() != Change.Operation.INSERT)
                .findFirst()
                .orElseThrow()
                .commitScn();
        int upset = 0;
        for (int order = 0; order < 8; order++) {
            Copier copier = history.busyCopy(truncated - 5, Math.min(history.lastScn(), truncated + 20));
            Busy busy = Busy.of(history, copier.oneCheckpoint().seed(order), folder.resolve("copy" + order));
            if (cannotBePlanned(busy.copy().paths(), table)) {
                upset++;
                assertThat(tablesThatFail(busy)).isEmpty();
                // A block of a partition that stays is as if it had never been used.
                String rowId = table.rowsAt(truncated - 5).stream()
                        .filter(table.rowsAt(truncated)::contains)
                        .findFirst()
                        .orElseThrow()
                        .rowId();
                int block = ByteBuffer.wrap(Base64.getDecoder().decode("AA" + rowId.substring(9, 15)))
                        .getInt(2);
                Path file = busy.copy()
                        .paths(each -> each.tablespace().equals("USERS"))
                        .get(0);
                byte[] bytes = Files.readAllBytes(file);
                Arrays.fill(bytes, block * 2048, (block + 1) * 2048, (byte) 0);
                Files.write(file, bytes);
                assertThat(tablesThatFail(busy)).containsExactly(table.name());
            }
        }
        assertThat(upset).isPositive();
    }

    private static boolean cannotBePlanned(List<Path> files, TableModel table) {
        try (OracleBackup backup = Reading.open(files, Reading.options().asStored(true))) {
            return catchThrowable(() -> backup.table(table.name()).scan()) instanceof Refusal;
        }
    }

    private static List<String> tablesThatFail(Busy busy) {
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            return backup.verify().tables();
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
