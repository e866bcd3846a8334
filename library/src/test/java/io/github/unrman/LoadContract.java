package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.value.Stored;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a load does in either kind of target. Each test has an empty one, with a schema APP. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LoadContract {
    static final int CHILDREN = 3000;

    OracleBackup backup;

    abstract LiveDatabase target();

    /** The same, whose connection is lost for good after about this share of a load's work. */
    abstract void loadAndDie(double share, Consumer<LiveDatabase> load) throws Exception;

    abstract Connection admin();

    abstract String spelling(LoadedTypes type);

    /** Half of the rows of APP.CHILD point to a later one. */
    void addKeyToItself() throws SQLException {
        sql("ALTER TABLE app.child ADD FOREIGN KEY (boss) REFERENCES app.child (id)");
    }

    @BeforeAll
    void writeBackup(@TempDir Path folder) {
        Database database = new Database("ORCL").charset("AL32UTF8").timeZone("-05:00");
        io.github.unrman.testdata.database.Table child = database.table(
                        "APP.CHILD", "ID NUMBER(9) NOT NULL, PARENT_ID NUMBER(9), BOSS NUMBER(9)")
                .primaryKey("CHILD_PK", "ID")
                .rows(CHILDREN, i -> new Object[] {i, 1 + i % 3, CHILDREN - 1 - i});
        io.github.unrman.testdata.database.Table parent = database.table(
                        "APP.PARENT", "ID NUMBER(9) NOT NULL, NAME VARCHAR2(9), PRICE NUMBER(6,2)")
                .primaryKey("PARENT_PK", "ID")
                .index("PARENT_NAME", "NAME")
                .row(1, "one", new BigDecimal("1.5"))
                .row(2, "two  ", new BigDecimal("2.25"))
                .row(3, null, null);
        child.foreignKey("CHILD_FK", parent, "PARENT_PK", "PARENT_ID");
        database.table("ODD.T", "ID NUMBER(9), AT TIMESTAMP(6), \"x); DROP\" BINARY_DOUBLE")
                .row(1, LocalDateTime.of(2026, 3, 1, 0, 0, 0, 500_000_000), 0.1)
                .row(1, null, 0.5);
        database.table("ODD.WORDS", "WESTERN VARCHAR2(20), GREEK VARCHAR2(20), WIDE NVARCHAR2(9)")
                .row("déjà ¿", "a λ", "λ");
        database.table("TWIN.AP", "ID NUMBER(9)").row(1);
        database.table("TWIN.B1", "ID NUMBER(9)").row(2);
        database.table("BAD.GOOD", "ID NUMBER(9)").row(1);
        database.table("BAD.VALUE", "AT DATE").row(Stored.hex("7364021d010101"));
        database.table("ODD.TYPES", LoadedTypes.columns())
                .primaryKey("TYPES_PK", "ID")
                .rows(2, LoadedTypes::row);
        database.write(folder);
        backup = Reading.open(folder);
    }

    @AfterAll
    void closeBackup() {
        backup.close();
    }

    LoadResult load(String table, LoadOptions options) {
        try (LiveDatabase target = target()) {
            return target.load(backup.table(table), new ScanOptions(), options);
        }
    }

    LoadResult loadSchema(String owner, LoadMode mode) {
        try (LiveDatabase target = target()) {
            return target.load(backup, new BatchOptions().schemas(List.of(owner)), in(mode).into("app"));
        }
    }

    static LoadOptions in(LoadMode mode) {
        return new LoadOptions().mode(mode);
    }

    void sql(String... statements) throws SQLException {
        try (Statement statement = admin().createStatement()) {
            for (String each : statements) {
                statement.execute(each);
            }
        }
    }

    List<String> rows(String query) throws SQLException {
        try (Statement statement = admin().createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    List<String> tables() throws SQLException {
        return rows(
                "SELECT UPPER(table_name) FROM information_schema.tables WHERE UPPER(table_schema) = 'APP' ORDER BY 1");
    }

    private void damagedParent() throws SQLException {
        sql(
                "CREATE TABLE app.parent (extra INT DEFAULT 7, price NUMERIC(9,2), name VARCHAR(20), id INT PRIMARY KEY)",
                "INSERT INTO app.parent (id, name) VALUES (2, 'changed'), (9, 'new')");
    }

    private List<String> parents() throws SQLException {
        return rows("SELECT id, name FROM app.parent ORDER BY id");
    }

    @ParameterizedTest
    @CsvSource({
        "MISSING, 2, 0, '1|one;2|changed;3|null;9|new'",
        "UPSERT, 2, 1, '1|one;2|two  ;3|null;9|new'",
        "OVERWRITE, 3, 0, '1|one;2|two  ;3|null'"
    })
    void modesMatchColumnsByNameAndADryRunCountsAlike(LoadMode mode, long inserted, long updated, String rows)
            throws SQLException {
        damagedParent();
        for (boolean dryRun : List.of(true, false)) {
            assertThat(parents()).containsExactly("2|changed", "9|new");
            LoadResult result = load("APP.PARENT", in(mode).dryRun(dryRun));
            assertThat(result.tables())
                    .singleElement()
                    .extracting("inserted", "updated")
                    .containsExactly(inserted, updated);
            assertThat(result.statements()).isNotEmpty().noneMatch(sql -> sql.contains("one"));
        }
        assertThat(parents()).containsExactly(rows.split(";", -1));
        assertThat(tables()).containsExactly("PARENT");
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeComesBackEqual(LoadMode mode) throws SQLException {
        if (mode != LoadMode.CREATE) {
            load("ODD.TYPES", in(LoadMode.CREATE).into("app.types"));
            sql("DELETE FROM app.types" + (mode == LoadMode.APPEND ? "" : " WHERE id = 0"));
            if (mode == LoadMode.UPSERT) {
                sql("UPDATE app.types SET id = 0");
            }
        }
        load("ODD.TYPES", in(mode).into("app.types"));
        SoftAssertions each = new SoftAssertions();
        for (int i = 0; i < LoadedTypes.ALL.size(); i++) {
            LoadedTypes type = LoadedTypes.ALL.get(i);
            if (spelling(type) == null) {
                continue;
            }
            each.assertThat(rows("SELECT c" + i + " FROM app.types ORDER BY id"))
                    .as(type.type())
                    .containsExactly(spelling(type), "null");
        }
        each.assertAll();
    }

    @Test
    void createAddsKeysAndIndexesAndTakesNoTableThatExists() throws SQLException {
        assertThat(load("APP.PARENT", in(LoadMode.CREATE).dryRun(true)).statements())
                .map(sql -> sql.toUpperCase(Locale.ROOT))
                .anyMatch(sql -> sql.contains("ADD PRIMARY KEY (\"ID\")"))
                .anyMatch(sql -> sql.startsWith("CREATE INDEX") && sql.endsWith("(\"NAME\")"));
        assertThat(tables()).isEmpty();
        load("APP.PARENT", in(LoadMode.CREATE));
        assertRefused(Refusal.Kind.USAGE, () -> load("APP.PARENT", in(LoadMode.CREATE)))
                .contains("already");
        // The key that was added refuses the same rows again.
        assertRefused(Refusal.Kind.INPUT, () -> load("APP.PARENT", in(LoadMode.APPEND)));
        assertThat(parents()).hasSize(3);
        assertThat(load("APP.CHILD", in(LoadMode.APPEND).into("App.Copy")).notes())
                .singleElement()
                .asString()
                .contains("CHILD_FK");
        assertThat(tables()).containsExactly("COPY", "PARENT");
    }

    @Test
    void aSchemaIsCreatedWithItsForeignKeysAndRefilledParentsFirst() throws SQLException {
        loadSchema("APP", LoadMode.CREATE);
        addKeyToItself();
        assertRefused(Refusal.Kind.USAGE, () -> load("APP.PARENT", in(LoadMode.OVERWRITE)))
                .contains("foreign key");
        for (LoadMode mode : List.of(LoadMode.APPEND, LoadMode.MISSING, LoadMode.UPSERT, LoadMode.OVERWRITE)) {
            sql("UPDATE app.child SET boss = NULL");
            if (mode != LoadMode.OVERWRITE) {
                sql("DELETE FROM app.child", "DELETE FROM app.parent");
            }
            loadSchema("APP", mode);
            assertThat(rows("SELECT COUNT(boss) FROM app.child c JOIN app.parent p ON p.id = c.parent_id"))
                    .containsExactly("" + CHILDREN);
        }
    }

    /** The two names have one hash code in Java. */
    @Test
    void noTableGetsTheRowsOfAnother() throws SQLException {
        sql("CREATE TABLE app.ap (id NUMERIC(9))", "CREATE TABLE app.b1 (id NUMERIC(9))");
        loadSchema("TWIN", LoadMode.APPEND);
        assertThat(rows("SELECT id FROM app.ap")).containsExactly("1");
        assertThat(rows("SELECT id FROM app.b1")).containsExactly("2");
    }

    @Test
    void oneRefusedTableLeavesAllOut() throws SQLException {
        assertRefused(Refusal.Kind.INPUT, () -> loadSchema("BAD", LoadMode.CREATE))
                .contains("nothing was loaded", "BAD.VALUE");
        assertThat(tables()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "APP.PARENT, 'id INT, name VARCHAR(9), price NUMERIC(6,1)', 2.25",
        "APP.PARENT, 'id INT, name VARCHAR(9), price INT', 1.50",
        "APP.PARENT, 'id INT, name VARCHAR(4), price NUMERIC(6,2)', two",
        "APP.PARENT, 'id INT, name INT, price NUMERIC(6,2)', column NAME",
        "APP.PARENT, 'id INT, name VARCHAR(9), price NUMERIC(2,2)', database",
        "ODD.T, 'id INT, \"AT\" TIMESTAMP(0), \"x); DROP\" DOUBLE PRECISION', 00.5",
        "ODD.T, 'id INT, \"AT\" DATE, \"x); DROP\" DOUBLE PRECISION', 00.5",
        "ODD.T, 'id INT, \"AT\" TIMESTAMP WITH TIME ZONE, \"x); DROP\" DOUBLE PRECISION', column AT",
        "ODD.T, 'id INT, \"AT\" TIMESTAMP(1), \"x); DROP\" INT', 0.1"
    })
    void aValueThatDoesNotFitIsRefusedAndNotRounded(String table, String columns, String named) throws SQLException {
        sql("CREATE TABLE app.t (" + columns + ")", "INSERT INTO app.t (id) VALUES (9)");
        assertRefused(
                        Refusal.Kind.INPUT,
                        () -> load(table, in(LoadMode.OVERWRITE).into("app.t")))
                .contains(named);
        assertThat(rows("SELECT id FROM app.t")).containsExactly("9");
    }

    @Test
    void aKeyMustTellRowsApart() throws SQLException {
        load("ODD.T", in(LoadMode.CREATE).into("app.t"));
        LoadOptions missing = in(LoadMode.MISSING).into("app.t");
        assertRefused(Refusal.Kind.USAGE, () -> load("ODD.T", missing)).contains("no primary key");
        for (String key : List.of("id", "at")) {
            assertRefused(Refusal.Kind.INPUT, () -> load("ODD.T", missing.copy().key(List.of(key))))
                    .contains("NULL or in several");
        }
        sql("DELETE FROM app.t WHERE \"x); DROP\" > 0.2");
        assertThat(load("ODD.T", missing.copy().key(List.of("\"x); DROP\"")))
                        .tables()
                        .get(0)
                        .inserted())
                .isEqualTo(1);
        assertThat(rows("SELECT id FROM app.t")).hasSize(2);
    }

    @Test
    void scriptsRunAroundTheRowsAndTheirFailureUndoesAll() throws SQLException {
        damagedParent();
        LoadOptions append = in(LoadMode.APPEND)
                .preSql("-- it's first;\nDELETE FROM app.parent WHERE id = 2;\nUPDATE app.parent SET name = 'a;b';\n");
        assertRefused(
                Refusal.Kind.ENVIRONMENT, () -> load("APP.PARENT", append.copy().postSql("DELETE FROM app.none;")));
        assertRefused(
                Refusal.Kind.ENVIRONMENT,
                () -> load("APP.CHILD", in(LoadMode.CREATE).postSql("DELETE FROM app.none")));
        assertThat(parents()).containsExactly("2|changed", "9|new");
        assertThat(tables()).containsExactly("PARENT");
        load("APP.PARENT", append.copy().postSql("DELETE FROM app.parent WHERE id = 3"));
        assertThat(parents()).containsExactly("1|one", "2|two  ", "9|a;b");
    }

    @Test
    void aKillAtAnyPointLeavesTheTargetAsItWas() throws Exception {
        int killed = 0;
        long[] seeds = Reading.seeds(20).toArray();
        for (long seed : seeds) {
            LoadMode mode = List.of(LoadMode.values()).get((int) seed % LoadMode.values().length);
            sql("DROP TABLE IF EXISTS app.child");
            if (mode != LoadMode.CREATE) {
                sql(
                        "CREATE TABLE app.child (id INT PRIMARY KEY, parent_id INT, boss INT)",
                        "INSERT INTO app.child VALUES (-1, 0, 0)");
            }
            try {
                loadAndDie(
                        new Random(seed * 7919).nextDouble(),
                        target -> target.load(backup.table("APP.CHILD"), new ScanOptions(), in(mode)));
                assertThat(rows("SELECT id FROM app.child WHERE id >= 0")).hasSize(CHILDREN);
            } catch (Refusal lost) {
                killed++;
                if (mode == LoadMode.CREATE) {
                    assertThat(tables()).doesNotContain("CHILD");
                } else {
                    assertThat(rows("SELECT id FROM app.child"))
                            .as("%s: %s", mode, lost)
                            .containsExactly("-1");
                }
            }
        }
        assertThat(killed).isGreaterThan(seeds.length / 2);
        sql("DROP TABLE IF EXISTS app.child");
        load("APP.CHILD", in(LoadMode.CREATE));
        assertThat(tables()).containsExactly("CHILD");
    }
}
