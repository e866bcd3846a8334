package io.github.unrman;

import static io.github.unrman.ObjectShop.values;
import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.live.SimulatedOracle;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Oracle dialect on H2, whose DDL commits as Oracle's does. */
class OracleLoadTest extends LoadContract {
    /** About how many statements and arrays a load of APP.CHILD sends. */
    private static final int LOAD_CALLS = 8;

    private SimulatedOracle oracle;

    @BeforeEach
    void start() throws SQLException {
        oracle = new SimulatedOracle();
        sql("CREATE SCHEMA app");
    }

    @AfterEach
    void stop() throws SQLException {
        oracle.close();
        assertThat(oracle.openSessions()).isZero();
    }

    @Override
    LiveDatabase target() {
        return LiveDatabase.open(oracle.url(), new LiveOptions().login(SimulatedOracle.USER, SimulatedOracle.PASSWORD));
    }

    @Override
    Connection admin() {
        return oracle.admin();
    }

    @Override
    String spelling(LoadedTypes type) {
        return type.simulated();
    }

    /** H2 checks a foreign key at each row, where Oracle waits for the end of the statement. */
    @Override
    void addKeyToItself() {}

    @Override
    void loadAndDie(double share, Consumer<LiveDatabase> load) {
        oracle.loseConnectionAfter((int) (share * LOAD_CALLS));
        try (LiveDatabase target = target()) {
            load.accept(target);
        } finally {
            oracle.loseConnectionAfter(Integer.MAX_VALUE);
        }
    }

    @Test
    void aCharacterThatTheTargetWouldReplaceIsRefused() throws SQLException {
        oracle.useWesternCharset();
        LoadOptions options = in(LoadMode.CREATE).into("app.words");

        assertRefused(Refusal.Kind.INPUT, () -> load("ODD.WORDS", options)).contains("GREEK", "U+03BB");
        assertThat(tables()).isEmpty();

        try (LiveDatabase target = target()) {
            target.load(backup.table("ODD.WORDS"), new ScanOptions().exclude(List.of("GREEK")), options);
        }
        assertThat(rows("SELECT * FROM app.words")).containsExactly("déjà ¿|λ");
    }

    /** H2 has no object types, so this is a dry run, which checks every value too. */
    @Test
    void anAttributeThatTheTargetsTypeWouldRoundIsRefused(@TempDir Path folder) throws SQLException {
        Database database = new Database("ORCL");
        new UserTypes(database.root())
                .varray("APP.TIMES_T", "TIMESTAMP(6)")
                .object("APP.SALE_T", "PRICE NUMBER(9,3), COST NUMBER, TIMES APP.TIMES_T")
                .table("APP.T", "SALE APP.SALE_T")
                .row(values("1.5", null, null))
                .row(values("1.25", "7", values(null, "2020-01-01T00:00:00.125")));
        database.write(folder);
        sql(
                "INSERT INTO all_type_attrs VALUES ('APP', 'SALE_T', 3, 'TIMES', 'TIMES_T', NULL, NULL, NULL),"
                        + " ('APP', 'SALE_T', 1, 'PRICE', 'NUMBER', NULL, 9, 2), ('APP', 'SALE_T', 2, 'COST', 'INTEGER', NULL, NULL, 0)");
        sql("INSERT INTO all_coll_types VALUES ('APP', 'TIMES_T', 'TIMESTAMP', NULL, NULL, 3)");

        try (OracleBackup objects = Reading.open(folder);
                LiveDatabase target = target()) {
            Function<Boolean, LoadResult> load = dry -> target.load(
                    objects.table("APP.T"),
                    new ScanOptions(),
                    in(LoadMode.CREATE).dryRun(dry));
            assertThat(load.apply(true).tables().get(0).scan().rows()).isEqualTo(2);

            sql("UPDATE all_coll_types SET scale = 2");
            assertRefused(Refusal.Kind.INPUT, () -> load.apply(true))
                    .contains("column SALE, ROWID", "in TIMES.element", "would round", "00.125");
            sql("UPDATE all_type_attrs SET scale = 1 WHERE attr_no = 1");
            assertRefused(Refusal.Kind.INPUT, () -> load.apply(true)).contains("in PRICE", "would round", "1.25");
            sql("UPDATE all_type_attrs SET attr_type_name = 'DATE' WHERE attr_no = 2");
            assertRefused(Refusal.Kind.INPUT, () -> load.apply(true)).contains("SALE.COST", "cannot hold");
            // Attributes are bound by their place.
            sql("UPDATE all_type_attrs SET attr_no = 0 WHERE attr_no = 2");
            assertRefused(Refusal.Kind.INPUT, () -> load.apply(true)).contains("(COST, PRICE, TIMES)");
            // A dry run has not run the script that may create it.
            sql("DELETE FROM all_type_attrs");
            assertThat(load.apply(true).statements()).isNotEmpty();
            assertRefused(Refusal.Kind.INPUT, () -> load.apply(false)).contains("no object type", "SALE_T");
        }
    }

    /** The TRUNCATE leaves the rows to recovery, which also passes the end of the key. */
    @Test
    void theKeysAreThoseOfTheRowsMoment(@TempDir Path folder) {
        History history = new Scenario(1)
                .tenancy(Tenancy.NON_CDB)
                .only(Activity.INSERTS, Activity.TRUNCATE, Activity.DISABLED_KEY)
                .steps(100)
                .run(folder);
        List<Path> sources = new ArrayList<>(List.of(folder.resolve("logs")));
        history.writeLogs(sources.get(0));
        for (boolean system : List.of(true, false)) {
            sources.addAll(history.quietCopy(history.scnAt(system ? 0.1 : 0.9))
                    .writeTo(folder.resolve("copy" + system))
                    .paths(file -> file.tablespace().equals("SYSTEM") == system));
        }
        LoadOptions dry = in(LoadMode.CREATE).dryRun(true);
        try (OracleBackup online = Reading.open(sources, Reading.options());
                LiveDatabase target = target()) {
            Table orders = online.table("APP.ORDERS");
            assertThat(orders.ddl()).contains("PRIMARY KEY").doesNotContain("DISABLE");
            for (LoadResult result : List.of(
                    target.load(orders, new ScanOptions(), dry),
                    target.load(online, new BatchOptions().tables(List.of("APP.ORDERS")), dry))) {
                assertThat(result.tables().get(0).scan().scn()).isGreaterThan(history.scnAt(0.6));
                assertThat(result.statements()).noneMatch(sql -> sql.contains("PRIMARY KEY"));
                assertThat(result.notes()).anyMatch(note -> note.contains("ORDERS_PK was not added"));
            }
        }
    }

    @Test
    void aScriptIsCutAsSqlPlusCutsIt() {
        String block = "BEGIN\n  x := 4\n / 2;\nEND;";
        String quoted = "UPDATE t SET \"a;\" = q'[it's;]' || '\n/\n' /* ; */";
        assertThat(load(
                                "APP.PARENT",
                                in(LoadMode.CREATE)
                                        .dryRun(true)
                                        .preSql("/* a; */ " + block + "\r\n/\r\n" + quoted + ";\n/\nCOMMIT\n/\n-- end"))
                        .statements())
                .startsWith(block, quoted, "COMMIT")
                .element(3)
                .asString()
                .startsWith("CREATE TABLE");
    }
}
