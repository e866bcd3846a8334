package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.live.LocalPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a real PostgreSQL. */
class PostgresLoadTest extends LoadContract {
    /** About what a load of APP.CHILD sends. */
    private static final int LOAD_BYTES = 40_000;

    private LocalPostgres postgres;
    private String url;
    private Connection admin;

    @BeforeAll
    void start() throws Exception {
        postgres = LocalPostgres.start("-c fsync=off");
        url = postgres.newDatabase();
    }

    @AfterAll
    void stop() throws IOException {
        if (postgres != null) {
            postgres.close();
        }
    }

    @BeforeEach
    void connect() throws SQLException {
        admin = postgres.connect(url + "?prepareThreshold=0");
        sql("SET TIME ZONE 'UTC'", "DROP SCHEMA IF EXISTS app CASCADE", "CREATE SCHEMA app");
    }

    @AfterEach
    void disconnect() throws SQLException {
        admin.close();
    }

    @Test
    void objectsAndGeometriesAreJsonWithEveryDigit(@TempDir Path folder) throws SQLException {
        Database database = new Database("ORCL");
        String third = "0." + "3".repeat(38);
        ObjectShop.types(database)
                .table("APP.T", "HOME APP.ADDRESS_T, G MDSYS.SDO_GEOMETRY")
                .row(
                        ObjectShop.values("é\\\t\"", null, List.of(), List.of("m")),
                        ObjectShop.values(2001, 27700, ObjectShop.values(third, 2.5, null), null, null))
                .row(null, ObjectShop.values(2003, 4326, null, List.of(1, 1003, 4), List.of(0, 1, 1, 2, 2, 1)));
        database.write(folder);

        try (OracleBackup objects = Reading.open(folder);
                LiveDatabase target = target()) {
            target.load(objects.table("APP.T"), new ScanOptions(), new LoadOptions());
        }
        assertThat(rows("SELECT home->>'STREET', home->'GEO', home->'MEMOS' FROM app.t WHERE home IS NOT NULL"))
                .containsExactly("é\\\t\"|null|[\"m\"]");
        assertThat(rows("SELECT g->'SDO_SRID', g->'SDO_POINT'->'X', g->'SDO_ELEM_INFO' FROM app.t"))
                .containsExactlyInAnyOrder("27700|" + third + "|null", "4326|null|[1, 1003, 4]");
    }

    @Override
    LiveDatabase target() {
        return open(url);
    }

    private LiveDatabase open(String at) {
        return LiveDatabase.open(at, new LiveOptions().login(LocalPostgres.USER, postgres.password()));
    }

    @Override
    Connection admin() {
        return admin;
    }

    @Override
    String spelling(LoadedTypes type) {
        return type.postgres();
    }

    /** Through a relay that hangs up, which is all that the server learns of a kill. */
    @Override
    void loadAndDie(double share, Consumer<LiveDatabase> load) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket relay = new ServerSocket(0, 1, loopback);
                LiveDatabase target = open(url.replace(":" + postgres.port(), ":" + relay.getLocalPort()))) {
            inBackground(() -> {
                try (Socket client = relay.accept();
                        Socket server = new Socket(loopback, postgres.port())) {
                    inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
                    byte[] buffer = new byte[256];
                    int left = (int) (share * LOAD_BYTES);
                    for (int count;
                            left > 0
                                    && (count = client.getInputStream().read(buffer, 0, Math.min(left, buffer.length)))
                                            > 0;
                            left -= count) {
                        server.getOutputStream().write(buffer, 0, count);
                    }
                    return left;
                }
            });
            load.accept(target);
        }
    }

    private static void inBackground(Callable<?> job) {
        new Thread(new FutureTask<>(job)).start();
    }

    @Test
    void aTableGoesUnderItsOwnNameInLowerCaseAndQuotesKeepTheirs() throws SQLException {
        sql("DROP SCHEMA app");
        assertThat(load("APP.PARENT", in(LoadMode.CREATE)).tables().get(0).target())
                .isEqualTo("\"app\".\"parent\"");
        load("APP.PARENT", in(LoadMode.CREATE).into("APP.\"PARENT\""));
        assertThat(rows("SELECT id FROM app.parent UNION ALL SELECT id FROM app.\"PARENT\""))
                .hasSize(6);
        assertRefused(
                        Refusal.Kind.INPUT,
                        () -> load("APP.PARENT", in(LoadMode.CREATE).into("x".repeat(64))))
                .contains("63 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "C1, float8",
        "C8, real",
        "C2, 'numeric(5,-1)'",
        "C2, money",
        "C24, interval(0)",
        "C24, interval day",
        "C20, time"
    })
    void itsOwnTypesRoundNothingEither(String column, String type) throws SQLException {
        sql("CREATE TABLE app.t (" + column + " " + type + ")");
        try (LiveDatabase target = target()) {
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> target.load(
                                    backup.table("ODD.TYPES"),
                                    new ScanOptions().select(List.of(column)),
                                    in(LoadMode.APPEND).into("app.t")))
                    .contains("column " + column);
        }
    }

    @Test
    void vectorsAreNotRoundedAndTimesAsTextKeepTheirZone(@TempDir Path folder) throws SQLException {
        Database database = new Database("ORCL").release(Release.V23AI).charset("AL32UTF8");
        database.table("APP.T", "V VECTOR, Z TIMESTAMP WITH TIME ZONE")
                .row(new double[] {0.5, 0.123456789012}, OffsetDateTime.parse("2020-06-01T12:00:01+02:00"));
        database.write(folder);
        ScanOptions text = new ScanOptions().columnTypes(List.of("Z=text"));
        try (OracleBackup source = Reading.open(folder);
                LiveDatabase target = target()) {
            for (String type : List.of("real[]", "numeric(5,2)[]")) {
                sql("CREATE TABLE app.t (v " + type + ", z timestamptz)");
                assertRefused(
                                Refusal.Kind.INPUT,
                                () -> target.load(source.table("t"), new ScanOptions(), in(LoadMode.APPEND)))
                        .contains("column V", "would round");
                sql("DROP TABLE app.t");
            }
            target.load(source.table("t"), text, in(LoadMode.CREATE));
            target.load(source.table("t"), text, in(LoadMode.APPEND));
        }
        assertThat(rows("SELECT v, z FROM app.t"))
                .hasSize(2)
                .allSatisfy(row -> assertThat(row)
                        .startsWith("{0.5,0.123456789012}|2020-06-01T12:00:01")
                        .endsWith("+02:00"));
    }

    @Test
    void deletedRowsAndSegmentsWithNoNameGetNoKeys(@TempDir Path folder) throws SQLException {
        Database database = new Database("ORCL");
        database.table("APP.T", "ID NUMBER(9)")
                .primaryKey("T_PK", "ID")
                .objectId(90_000)
                .dataObjectId(90_000)
                .rows(4, i -> new Object[] {Math.min(i, 2)})
                .deleted(i -> i >= 2);
        database.write(folder);
        try (OracleBackup deleted = Reading.open(folder, Reading.options().deleted(true));
                LiveDatabase target = target()) {
            assertThat(target.load(deleted.table("t"), new ScanOptions(), in(LoadMode.CREATE))
                            .notes())
                    .singleElement()
                    .asString()
                    .contains("no keys");
            Table segment = deleted.table(90_000, "ID NUMBER(9)", null);
            assertRefused(Refusal.Kind.USAGE, () -> target.load(segment, new ScanOptions(), in(LoadMode.APPEND)))
                    .contains("LoadOptions.into");
            target.load(segment, new ScanOptions(), in(LoadMode.APPEND).into("app.t"));
            assertThat(rows("SELECT id FROM app.t"))
                    .hasSize(2 * Reading.rows(segment.scan()).size());
        }
        assertThat(rows("SELECT id FROM app.t WHERE id = 2")).hasSize(4);
    }

    @Test
    void anAttemptThatCannotBeSettledLeavesNoRows(@TempDir Path folder) throws SQLException {
        int recovered = 0;
        for (long seed = 1; seed <= 3; seed++) {
            Busy busy = Busy.of(seed, new Scenario(seed).steps(150), folder.resolve("seed" + seed));
            try (OracleBackup online = Reading.open(busy.sources(), Reading.options());
                    LiveDatabase target = target()) {
                for (LoadMode mode : List.of(LoadMode.CREATE, LoadMode.OVERWRITE, LoadMode.APPEND)) {
                    ScanResult scan = target.load(
                                    online.table("APP.ORDERS"),
                                    new ScanOptions().select(List.of("ID")),
                                    in(mode).into("app.t" + seed))
                            .tables()
                            .get(0)
                            .scan();
                    int expected =
                            busy.history().orders().rowsAt(scan.scn()).size() * (mode == LoadMode.APPEND ? 2 : 1);
                    assertThat(rows("SELECT 1 FROM app.t" + seed)).hasSize(expected);
                }
            }
            try (OracleBackup withoutLogs = Reading.open(busy.copy().paths(), Reading.options())) {
                withoutLogs.table("APP.ORDERS").scan().forEach(batch -> {});
            } catch (Refusal unsettled) {
                recovered++;
            }
        }
        assertThat(recovered).isPositive();
    }
}
