package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.live.SimulatedOracle;
import io.github.unrman.testdata.live.SimulatedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The way from a result set to a file, on H2 behind the values of Oracle's driver. */
class LiveDatabaseTest {
    @TempDir
    Path folder;

    private SimulatedOracle oracle;

    @BeforeEach
    void start() throws SQLException {
        oracle = new SimulatedOracle();
    }

    @AfterEach
    void stop() throws SQLException {
        oracle.close();
        assertThat(oracle.openSessions()).isZero();
    }

    private LiveDatabase open(int threads) {
        return LiveDatabase.open(
                oracle.url(),
                new LiveOptions(Reading.options().threads(threads))
                        .login(SimulatedOracle.USER, SimulatedOracle.PASSWORD));
    }

    private void assertSameAsItsBackup(String columns, int count, LongFunction<Object[]> rows, String... wheres)
            throws SQLException {
        Database database = new Database("ORCL").charset("AL32UTF8").timeZone("-05:00");
        database.table("APP.T", columns).rows(count, rows);
        database.write(folder);
        oracle.table("APP.T", columns, 30).insert(count, rows);
        try (OracleBackup backup = Reading.open(folder);
                LiveDatabase live = open(1)) {
            List<ScanOptions> requests =
                    new ArrayList<>(List.of(new ScanOptions(), new ScanOptions().timestampUnit(TimestampUnit.MILLIS)));
            if (wheres.length > 0) {
                requests.add(new ScanOptions().exclude(List.of("app.*.TOK*")).columnTypes(List.of("*_AT=text")));
            }
            for (String where : wheres) {
                requests.add(new ScanOptions().query(Query.parse("SELECT id, token t FROM t WHERE " + where)));
            }
            for (ScanOptions options : requests) {
                Scan expected = backup.table("t").scan(options);
                Scan actual = live.scan("t", options);
                assertThat(actual.columns()).isEqualTo(expected.columns());
                assertThat(Reading.sorted(Reading.rows(actual)))
                        .isNotEmpty()
                        .isEqualTo(Reading.sorted(Reading.rows(expected)));
            }
        }
    }

    @Test
    void scalarsAndQueriesEqualTheBackups() throws SQLException {
        assertSameAsItsBackup(
                BenchmarkTable.COLUMNS,
                2100,
                BenchmarkTable::row,
                "amount BETWEEN -5.5 AND 1e4 AND NOT (status = 'OPEN' OR currency IN ('USD', 'GBP') OR rate IS NULL)",
                "description LIKE 'r_f%!%' ESCAPE '!' OR city = N'Amsterdam' OR description = 'x'' OR ''1''=''1'",
                "booked_on = DATE '2021-01-01' AND traced_at < TIMESTAMP '2021-01-01 00:05:00.5'");
    }

    @Test
    void theOtherTypesEqualTheBackups() throws SQLException {
        OffsetDateTime time = OffsetDateTime.parse("2020-06-01T12:00:00.123456+02:00");
        Object[][] rows = {
            {
                7,
                "1.5",
                "-1e100",
                "12300",
                "é😀",
                time,
                time,
                true,
                Period.of(-1, -2, 0),
                Duration.ofMillis(90_000_500),
                "é😀".repeat(20_000),
                new byte[70_000],
                "<a/>",
                "{\"a\":[1,null]}",
                new float[] {1.5f, -2},
                "AAAR3sAAEAAAACXAAA",
                "long"
            },
            {null, null, null, null, null, null, null, false, null, null, "", new byte[0], null, null, null, null, null}
        };
        assertSameAsItsBackup(
                "H NUMBER(1) INVISIBLE, F FLOAT(63), N NUMBER, M NUMBER(5,-2), \"a b?\" VARCHAR2(9 CHAR), Z TIMESTAMP(6) WITH TIME ZONE,"
                        + " L TIMESTAMP(6) WITH LOCAL TIME ZONE, B BOOLEAN, Y INTERVAL YEAR(2) TO MONTH, D INTERVAL DAY(2) TO SECOND(6), C CLOB, X BLOB,"
                        + " XML XMLTYPE, J JSON, V VECTOR, R ROWID, OLD LONG",
                rows.length,
                i -> rows[(int) i]);
    }

    @Test
    void rangesGiveEachRowOnceAsOfOneScnOnAnyThreads() throws SQLException, IOException {
        SimulatedTable table = oracle.table("APP.T", "ID NUMBER(9)", 1).insert(9000, i -> new Object[] {i});
        oracle.execute("DELETE FROM dba_extents WHERE block_id = 128");
        try (LiveDatabase one = open(1);
                LiveDatabase three = open(3)) {
            Scan alone = one.scan("pdb1.app.t", new ScanOptions());
            Scan together = three.scan("APP.T", new ScanOptions());
            table.insert(10, i -> new Object[] {-1});
            ExportResult result = together.export(folder.resolve("three.parquet"));

            assertThat(Reading.sorted(DuckDb.rows(result.file())))
                    .isEqualTo(Reading.sorted(Reading.expected(9000, i -> new Object[] {i})));
            assertThat(result.scan().scn()).isEqualTo(1001);
            assertThat(oracle.statements())
                    .filteredOn(sql -> sql.contains("\"APP\".\"T\" AS OF SCN 1001 WHERE ROWID"))
                    .hasSize(3);
            assertThat(oracle.statements().get(0)).startsWith("ALTER SESSION SET TIME_ZONE");
            assertThat(DuckDb.footer(result.file()))
                    .containsEntry("unrman.container", "PDB1")
                    .asString()
                    .doesNotContain(SimulatedOracle.PASSWORD, "jdbc");
            assertThat(DuckDb.rows(alone.export(folder.resolve("one.parquet")).file()))
                    .isEqualTo(DuckDb.rows(result.file()));
        }
    }

    @ParameterizedTest
    @CsvSource({"'v$database,dba_,AS OF', 0", "v$database, 0", "AS OF, 0", "dba_, 1001"})
    void aUserWithFewerPrivilegesGetsAllRowsFromOneStatement(String denied, long scn) throws SQLException {
        oracle.table("APP.T", "ID NUMBER(9)", 1).insert(4000, i -> new Object[] {i});
        List.of(denied.split(",", -1)).forEach(oracle::deny);
        try (LiveDatabase live = open(3)) {
            ExportResult result = live.scan("t", new ScanOptions()).export(folder.resolve("t.parquet"));
            assertThat(Reading.sorted(DuckDb.rows(result.file())))
                    .isEqualTo(Reading.sorted(Reading.expected(4000, i -> new Object[] {i})));
            assertThat(result.scan().scn()).isEqualTo(scn);
            assertThat(DuckDb.footer(result.file())).containsEntry("unrman.container", "PDB1");
        }
        assertThat(oracle.statements())
                .filteredOn(sql -> sql.contains("ROWIDTOCHAR"))
                .hasSize(1);
    }

    @Test
    void synonymsLeadToTheirTable() throws SQLException {
        oracle.table("HR.EMP", "ID NUMBER(9)", 1).insert(3, i -> new Object[] {i});
        oracle.table("APP.OWN", "ID NUMBER(9)", 1).insert(1, i -> new Object[] {i});
        oracle.execute("""
                INSERT INTO all_synonyms VALUES ('APP', 'MINE', 'PUBLIC', 'STAFF', NULL), ('PUBLIC', 'STAFF', 'HR', 'EMP', NULL),
                  ('PUBLIC', 'OWN', 'HR', 'EMP', NULL), ('APP', 'LOOP', 'APP', 'LOOP', NULL), ('APP', 'FAR', 'HR', 'EMP', 'LINK')""");
        try (LiveDatabase live = open(1)) {
            for (String name : List.of("staff", "mine", "app.mine")) {
                ScanOptions query = new ScanOptions().query(Query.parse("SELECT id FROM " + name));
                ScanResult result = live.scan(name, query).forEach(batch -> {});
                assertThat(result.origin() + " " + result.rows()).isEqualTo("PDB1.HR.EMP 3");
            }
            assertThat(Reading.rows(live.scan("own", new ScanOptions()))).hasSize(1);
            Map.of("app.staff", "no table APP.STAFF", "loop", "no table APP.LOOP", "far", "database link")
                    .forEach(
                            (name, cause) -> assertRefused(Refusal.Kind.USAGE, () -> live.scan(name, new ScanOptions()))
                                    .contains(cause));
        }
    }

    @Test
    void aLongIsSelectedBeforeLobsAndANullColumnIsText() throws SQLException {
        oracle.table("APP.T", "C CLOB, X VARCHAR2(1), L LONG", 1).insert(1, i -> new Object[] {"c", null, "l"});
        oracle.execute("UPDATE all_tab_cols SET data_length = 0, char_length = 0 WHERE column_name = 'X'");
        try (LiveDatabase live = open(1)) {
            assertThat(Reading.rows(live.scan("t", new ScanOptions()))).containsExactly(Arrays.asList("c", null, "l"));
        }
        assertThat(oracle.statements()).last().asString().startsWith("SELECT \"L\", \"C\", \"X\"");
    }

    @Test
    void aBadValueNamesItsRow() throws SQLException {
        oracle.table("APP.T", "S VARCHAR2(9), C CLOB", 2).insert(4, i ->
                new Object[] {i == 3 ? "\uD800" : "a", i == 1 ? "x".repeat((16 << 20) + 1) : "y"});
        try (LiveDatabase live = open(1)) {
            Scan lenient =
                    live.scan("t", new ScanOptions().badValuesAsNull(true).rowId(true));
            List<List<String>> rows = new ArrayList<>();
            assertThat(lenient.forEach(Reading.into(rows)).badValues()).isEqualTo(Map.of("S", 1L, "C", 1L));
            assertThat(rows.get(3)).containsExactly(null, "y", "AAARFwAAEAAAACBAAB");
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(live.scan("t", new ScanOptions().select(List.of("s")))))
                    .contains("APP.T: column S, ROWID AAARFwAAEAAAACBAAB");
        }
    }

    @Test
    void aTableWithoutRowIdsOrWithALimitIsOneQuery() throws SQLException {
        oracle.table("APP.T", "ID NUMBER(9), O OBJECT", 1).insert(5, i -> new Object[] {i, null});
        oracle.execute("UPDATE all_tables SET iot_type = 'IOT'");
        try (LiveDatabase live = open(2)) {
            assertThat(Reading.rows(live.scan(
                            "t", new ScanOptions().query(Query.parse("SELECT id FROM t FETCH FIRST 2 ROWS ONLY")))))
                    .hasSize(2);
            assertThat(oracle.statements())
                    .last()
                    .isEqualTo("SELECT \"ID\" FROM \"APP\".\"T\" AS OF SCN 1001 FETCH FIRST 2 ROWS ONLY");
            assertRefused(Refusal.Kind.INPUT, () -> live.scan("t", new ScanOptions()))
                    .contains("exclude(O)");
            assertRefused(Refusal.Kind.USAGE, () -> live.scan("t", new ScanOptions().rowId(true)))
                    .contains("no ROWID");
            assertRefused(Refusal.Kind.USAGE, () -> live.scan("u", new ScanOptions()))
                    .contains("no table APP.U");
            assertRefused(Refusal.Kind.USAGE, () -> live.scan("other.app.t", new ScanOptions()))
                    .contains("container");
        }
    }

    @Test
    void aLostMomentLeavesNoFile() throws SQLException {
        oracle.table("APP.T", "ID NUMBER(9)", 1).insert(1, i -> new Object[] {i});
        oracle.failWith(new SQLException("ORA-01555: snapshot too old", "72000", 1555));
        try (LiveDatabase live = open(2)) {
            assertRefused(
                            Refusal.Kind.UNSETTLED,
                            () -> live.scan("t", new ScanOptions()).export(folder.resolve("t.parquet")))
                    .contains("ORA-01555", "UNDO_RETENTION");
        }
        assertThat(folder).isEmptyDirectory();
    }
}
