package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.BatchOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.testdata.database.Database;
import java.nio.file.Path;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A clone that has kept both the name and the DBID of its source. */
class SyncCloneTest {
    private static final LocalDateTime NIGHT = LocalDateTime.of(2026, 3, 9, 23, 0);

    @TempDir
    Path folder;

    @Test
    void isAnotherDatabaseIfTheLakesOwnWentOnAfterItsResetlogs() {
        sync("source", new Database("ORCL").checkpoint(5_000_000, NIGHT));
        Database clone =
                new Database("ORCL").resetlogs(4_000_000, NIGHT.minusDays(3)).checkpoint(6_000_000, NIGHT.plusDays(1));

        assertThatThrownBy(() -> sync("clone", clone)).hasMessageContaining("one is a clone");
        assertThat(Lakes.table(folder.resolve("lake/APP/T")).snapshots()).hasSize(1);
    }

    private void sync(String name, Database database) {
        database.table("APP.T", "NAME VARCHAR2(9)").row(name);
        try (OracleBackup backup =
                Lakes.open(database.write(folder.resolve(name)).folder())) {
            backup.sync(new BatchOptions(), Lakes.in(folder.resolve("lake")));
        }
    }
}
