package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.BatchOptions;
import io.github.unrman.Format;
import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.live.SimulatedOracle;
import io.github.unrman.testdata.live.SimulatedTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table of a running database, which H2 stands in for. After each run the lake must equal its export. */
class CursorSyncTest {
    private static final LocalDateTime START = LocalDateTime.of(2026, 3, 1, 0, 0);

    @TempDir
    Path lake;

    private SimulatedOracle oracle;

    @BeforeEach
    void start() throws SQLException {
        oracle = new SimulatedOracle();
    }

    @AfterEach
    void stop() throws SQLException {
        oracle.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"NUMBER(12)", "DATE", "TIMESTAMP(6)", "TIMESTAMP(6) WITH TIME ZONE"})
    void noRowIsLostAtATieOrFromALateCommit(String type) throws SQLException {
        Function<Long, Object> at = tick -> type.startsWith("NUMBER")
                ? tick
                : type.endsWith("ZONE")
                        ? START.plusSeconds(tick).atOffset(ZoneOffset.ofHours(2))
                        : START.plusSeconds(tick);
        SimulatedTable table = oracle.table("APP.T", "ID NUMBER(10), SEEN " + type + ", NAME VARCHAR2(20)", 50);
        assertThat(sync().change()).isEqualTo(SyncResult.Change.CREATED);
        table.insert(500, i -> new Object[] {i, at.apply(i), "name"});
        assertThat(sync().filesWritten()).isEqualTo(4);
        assertThat(sync().change()).isEqualTo(SyncResult.Change.UNCHANGED);

        table.insert(10, i -> new Object[] {500 + i, at.apply(500 + i), "appended"});
        assertThat(sync().rowsWritten()).isEqualTo(10);
        assertThat(table().currentSnapshot().operation()).isEqualTo("append");
        assertThat(table().currentSnapshot().summary().get("unrman.cursor-value"))
                .containsAnyOf("509", ":08:29");

        table.insert(1, i -> new Object[] {600, at.apply(509L), "tied"});
        assertThat(sync().rowsWritten()).isEqualTo(11);
        oracle.execute("UPDATE app.t SET name = 'same second' WHERE id = 600");
        assertThat(sync().rowsWritten()).isEqualTo(11);
        table.insert(2, i -> new Object[] {700 + i, i == 0 ? at.apply(3L) : null, "late"});
        assertThat(sync().filesWritten()).isEqualTo(2);

        oracle.execute("DELETE FROM app.t WHERE id IN (200, 201)");
        table.insert(1, i -> new Object[] {200, at.apply(900L), "updated"});
        assertThat(sync().filesWritten()).isEqualTo(2);
        // A late update that stays within its range leaves the count as it was.
        oracle.execute("DELETE FROM app.t WHERE id = 300");
        table.insert(1, i -> new Object[] {300, at.apply(301L), "late update"});
        assertThat(sync().filesWritten()).isOne();
        assertThat(oracle.openSessions()).isZero();
    }

    @Test
    void aUserWhoCannotFlashBackGetsTheSameRows() throws SQLException {
        oracle.deny("v$database");
        SimulatedTable table = oracle.table("APP.T", "SEEN NUMBER, FINE TIMESTAMP(3)", 50)
                .insert(200, i -> new Object[] {i / 8.0, START});
        assertThat(sync().scan().scn()).isZero();
        table.insert(1, i -> new Object[] {-1, START});
        assertThat(sync().filesKept()).isOne();
    }

    @Test
    void aWrongCursorOrDatabaseIsRefused() throws SQLException {
        oracle.table("APP.T", "SEEN NUMBER(9), NAME VARCHAR2(9)", 50).insert(1, i -> new Object[] {i, "a"});
        assertThatThrownBy(() -> sync("name")).hasMessageContaining("no number, date or timestamp");
        assertThatThrownBy(() -> sync("none")).hasMessageContaining("no column NONE");
        sync();
        oracle.execute("UPDATE v$database SET dbid = 43");
        assertThatThrownBy(this::sync).hasMessageContaining("another database");
        assertThat(table().snapshots()).hasSize(1);
    }

    @Test
    void aBackupFromBeforeTheLastRunIsRefused(@TempDir Path datafiles) throws SQLException {
        oracle.table("APP.T", "SEEN NUMBER(9)", 50).insert(1, i -> new Object[] {i});
        sync();
        Database database = new Database("LIVE").dbid(42).checkpoint(5_000_000, START.minusYears(5));
        database.pdb("PDB1").table("APP.T", "SEEN NUMBER(9)");
        database.write(datafiles);

        try (OracleBackup backup = Lakes.open(datafiles)) {
            assertThatThrownBy(() -> backup.sync(new BatchOptions(), Lakes.in(lake)))
                    .hasMessageContaining("older than the lake");
        }
        assertThat(table().snapshots()).hasSize(1);
    }

    private SyncResult.Synced sync() {
        return sync("seen");
    }

    private SyncResult.Synced sync(String cursor) {
        try (LiveDatabase live = LiveDatabase.open(
                oracle.url(), new LiveOptions().login(SimulatedOracle.USER, SimulatedOracle.PASSWORD))) {
            SyncResult.Synced synced = live.sync("APP.T", cursor, new ScanOptions(), Format.PARQUET, Lakes.in(lake));
            assertThat(Lakes.rows(table()))
                    .isEqualTo(Lakes.rows(live.scan("APP.T", new ScanOptions())))
                    .hasSize((int) synced.scan().rows());
            return synced;
        }
    }

    private Table table() {
        try (Stream<Path> folders = Files.walk(lake, 3)) {
            return Lakes.table(
                    folders.filter(folder -> folder.endsWith("APP/T")).findAny().orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
