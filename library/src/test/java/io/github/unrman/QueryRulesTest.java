package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Column;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.value.Stored;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Oracle's own rules, bad values, and all that a query may not have. */
class QueryRulesTest {
    private static final Stored BAD_TEXT = Stored.hex("436166e9");

    @TempDir
    static Path folder;

    static OracleBackup backup;

    @BeforeAll
    static void writeDatabase() {
        Database database = new Database("ORCL").charset("AL32UTF8");
        database.table(
                        "APP.T",
                        "ID NUMBER(4), C CHAR(4), C2 CHAR(6), V VARCHAR2(9), N NUMBER, D BINARY_DOUBLE, F BINARY_FLOAT,"
                                + " AT TIMESTAMP(6), Z TIMESTAMP(0) WITH TIME ZONE, DOC CLOB, B BOOLEAN, \"a.b\" RAW(2), HIDDEN NUMBER(1) INVISIBLE, X AS (ID+1)")
                .row(
                        1,
                        "ab",
                        "ab",
                        "ab",
                        "0.1",
                        Double.NaN,
                        0.1f,
                        "2020-01-02T03:04:05.123456",
                        OffsetDateTime.parse("2020-06-01T12:00+02:00"),
                        "",
                        true,
                        new byte[] {1},
                        7)
                .row(
                        2,
                        "ab\t",
                        "ab",
                        "ab  ",
                        "0.10000000000000000000000000000000000001",
                        -0.0,
                        2f,
                        "2020-01-02T00:00",
                        OffsetDateTime.parse("2020-06-01T12:00Z"),
                        "5%\n\n\n\n--é",
                        false,
                        null,
                        8)
                .row(3, null, null, null, null, null, null, null, null, null, null, null, null)
                .row(
                        4,
                        "é",
                        "b",
                        "it's;",
                        "-1e100",
                        Double.POSITIVE_INFINITY,
                        -1f,
                        "-0043-03-15T00:00",
                        null,
                        "x",
                        null,
                        null,
                        9);
        database.table("APP.BAD", "ID NUMBER(4), S VARCHAR2(9)")
                .row(1, "a")
                .row(2, BAD_TEXT)
                .row(3, "c")
                .row(4, BAD_TEXT);
        database.write(folder);
        backup = Reading.open(folder);
    }

    @AfterAll
    static void close() {
        backup.close();
    }

    private static Scan scan(String sql, ScanOptions options) {
        Query query = Query.parse(sql);
        return backup.table(query.table()).scan(options.copy().query(query));
    }

    private static Scan scan(String sql) {
        return scan(sql, new ScanOptions());
    }

    private static String ids(Scan scan) {
        return Reading.rows(scan).stream().map(row -> row.get(0)).sorted().collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            v = ''                                            | ``
            v <> '' OR NOT v = NULL OR v LIKE ''              | ``
            '' IS NULL AND 1 = 1.0 AND 'a' = 'a '             | 1234
            NOT (v = 'ab')                                    | 24
            id NOT IN (1, NULL)                               | ``
            id IN (1, NULL, '4')                              | 14
            NOT (v = 'ab' AND id = 1)                         | 234
            id NOT BETWEEN 2 AND NULL                         | 1
            c = 'ab'                                          | 1
            c = 'ab       '                                   | 1
            c < 'ab'                                          | 2
            c IN ('é', 'ab', 'ab ')                           | 14
            v = 'ab'                                          | 1
            v > 'ab' AND v < 'ab   '                          | 2
            c = c2                                            | 1
            c = v                                             | ``
            c LIKE 'ab'                                       | ``
            c LIKE '_  '                                      | 4
            v = 'it''s;' AND v = q'[it's;]' AND v = N'it''s;' | 4
            doc IS NULL                                       | 3
            doc LIKE '_\\%%--_' ESCAPE '\\'                   | 2
            n = .1                                            | 1
            n > 0.1                                           | 2
            n < -9.99e99                                      | 4
            id < 1.5 OR id > 1e30                             | 1
            d = BINARY_DOUBLE_NAN AND d = d                   | 1
            d > binary_double_infinity                        | 1
            d > 1e300                                         | 14
            d = 0                                             | 2
            f = 0.1                                           | 1
            at = DATE '2020-01-02'                            | 2
            at > TIMESTAMP '2020-01-02 03:04:05.123455999'    | 1
            at = DATE '-0044-03-15'                           | 4
            z = TIMESTAMP '2020-06-01 05:00:00 -5:00'         | 1
            z = TIMESTAMP '2020-06-01 14:00:00 europe/paris'  | 2
            b                                                 | 1
            NOT b OR b = TRUE                                 | 12
            t."a.b" IS NOT NULL AND app.t.hidden ^= 8         | 1
            (id) = 2 OR ((b)) OR (-(1)) > id                  | 12
            UPPER(v) = UPPER('ab') OR upper(c) = 'É'          | 14
            LOWER(UPPER(doc)) LIKE '%é' AND UPPER(v) <> v     | 2
            UPPER(v) IN ('IT''S;', 'x') OR LOWER(v) IS NULL   | 34
            TRUNC(at) = TO_DATE('02-jan-20', 'DD-MON-RR')     | 12
            TRUNC(at, 'hh24') = TO_DATE('2020/1/2 3', 'yyyy-mm-dd hh24:mi') | 1
            TRUNC(at, 'Q') = TRUNC(DATE '2020-03-31', 'YYYY') | 12
            at < TO_DATE('1 March 99 12:30 am', 'DD MON RR HH:MI AM')       | 4
            at = TO_TIMESTAMP('200102T030405.123456', 'YYMMDD"T"HH24MISS.FF') | 1
            TRUNC(n, 1) = TRUNC(0.19, 1) AND TRUNC(id, -1) = 0 | 12
            rownum < 3                                        | 12
            id > 1 AND (2.5 >= ROWNUM AND id <> 3)            | 24
            id > 2 AND rownum = 1 FETCH FIRST 5 ROWS ONLY     | 3
            2 >= id /* OR id = 4 */ -- OR id = 3              | 12
            """)
    void keepsTheRowsThatOracleWould(String where, String expected) {
        assertThat(ids(scan("SELECT id FROM app.t WHERE " + where))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select id, v as \"Text\" from app.t where id > 1 and doc like '%\n\n\n\n%' fetch first 5 rows only",
                "\uFEFF  SELECT\tX.ID ,x . v \"Text\"\r\n\r\n\r\n\r\nFROM App.\"T\" x\n\n\n\nWHERE\u00A0id>1 AND(doc LIKE'5%');\n",
                "Select /*+ FULL(t) */ id, V \"Text\" From T Where Id=2 Fetch Next Row Only ; ; -- done"
            })
    void theWayItIsTypedDoesNotMatter(String sql) {
        Scan scan = scan(sql);
        assertThat(scan.columns()).extracting(Column::name).containsExactly("ID", "Text");
        assertThat(Reading.rows(scan)).containsExactly(List.of("2", "ab  "));
    }

    @Test
    void functionsGiveColumnsUnderOraclesHeadings() {
        Scan scan = scan("SELECT upper(v), TRUNC(at, 'MM') month, trunc(n, -99) FROM t WHERE id > 2");
        assertThat(scan.columns()).extracting(Column::name).containsExactly("UPPER(V)", "MONTH", "TRUNC(N,-99)");
        assertThat(Reading.rows(scan).get(1)).containsExactly("IT'S;", "-0043-03-01 00:00:00", "-1" + "0".repeat(100));
        assertThat(Reading.rows(scan).get(0)).containsOnlyNulls();
        assertRefused(INPUT, () -> ids(scan("SELECT UPPER(s) FROM bad"))).contains("ROWID");
    }

    @Test
    void aCountIsOneRowWhateverTheValues() {
        assertThat(scan("select count(*) from t").columns())
                .extracting(Column::name)
                .containsExactly("COUNT(*)");
        assertThat(ids(scan("SELECT COUNT(*) FROM bad", new ScanOptions().limit(2))))
                .isEqualTo("4");
        assertThat(ids(scan("SELECT COUNT(1) n FROM t WHERE v LIKE 'ab%'"))).isEqualTo("2");
        assertThat(ids(scan("SELECT COUNT(*) FROM t WHERE id > 9"))).isEqualTo("0");
        assertThat(ids(scan("SELECT COUNT(*) FROM t WHERE ROWNUM <= 3"))).isEqualTo("3");
        assertThat(DuckDb.rows(scan("SELECT COUNT(*) FROM t")
                        .export(folder.resolve("count.parquet"))
                        .file()))
                .containsExactly(List.of("4"));
        assertRefused(INPUT, () -> ids(scan("SELECT COUNT(*) FROM bad WHERE s = 'a'")))
                .contains("column S");
    }

    @Test
    void aStarIsOraclesLessTheVirtualColumns() {
        Scan scan = scan(
                "SELECT t.*, hidden, id again FROM app.t WHERE id = 4",
                new ScanOptions().exclude(List.of("c")).rowId(true));
        assertThat(scan.columns())
                .extracting(Column::name)
                .startsWith("ID", "C2")
                .endsWith("B", "a.b", "HIDDEN", "AGAIN", "_ROWID");
        assertThat(scan.forEach(batch -> {}).notes()).singleElement().asString().contains("X is virtual");
        List<String> whole = Reading.rows(backup.table("app.t").scan(new ScanOptions().rowId(true)))
                .get(3);
        assertThat(Reading.rows(scan).get(0)).endsWith("9", "4", whole.get(whole.size() - 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT DISTINCT id FROM t                             | DISTINCT
            SELECT TOP 1 id FROM t                                | SELECT TOP
            SELECT COUNT(id) FROM t                               | id) FROM t
            SELECT id + 1 FROM t                                  | + 1
            SELECT 'a' FROM t                                     | 'a'
            SELECT * EXCEPT (id) FROM t                           | EXCEPT
            SELECT id INTO x FROM t                               | INTO X
            SELECT id, id FROM t                                  | two columns named ID
            SELECT idd FROM t                                     | no column IDD
            SELECT u.id FROM t                                    | a column of U
            SELECT rowid FROM t                                   | ScanOptions.rowId
            SELECT id                                             | no FROM
            SELECT id FROM t ORDER BY id                          | ORDER BY ID
            SELECT id FROM t GROUP BY id                          | GROUP BY
            SELECT id FROM t LIMIT 1                              | LIMIT
            SELECT id FROM t OFFSET 1 ROWS FETCH FIRST 1 ROW ONLY | OFFSET
            SELECT id FROM t FETCH FIRST 5 PERCENT ROWS ONLY      | PERCENT
            SELECT id FROM t FETCH FIRST 5 ROWS WITH TIES         | WITH TIES
            SELECT id FROM t FETCH FIRST -1 ROWS ONLY             | -1
            SELECT id FROM t FOR UPDATE                           | FOR UPDATE
            SELECT id FROM t AS OF SCN 5                          | OF SCN
            SELECT id FROM t PARTITION (p)                        | PARTITION
            SELECT id FROM t SAMPLE (5)                           | SAMPLE
            SELECT id FROM t@far                                  | @far
            SELECT id FROM t, bad                                 | , BAD
            SELECT id FROM t JOIN bad USING (id)                  | JOIN
            SELECT id FROM t UNION SELECT id FROM bad             | UNION
            SELECT id FROM (SELECT id FROM t)                     | (SELECT
            WITH w AS (SELECT 1 FROM t) SELECT id FROM t          | WITH W
            DELETE FROM t                                         | DELETE
            SELECT id FROM t; WHERE id = 1                        | semicolon
            ;                                                     | ;
            SELECT id FROM t WHERE                                | WHERE
            SELECT id FROM t WHERE id = 1 // OR id = 2            | // OR
            SELECT id FROM t WHERE id = 1 /* open                 | not closed
            SELECT id FROM t WHERE v = 'open                      | not closed
            SELECT id FROM t WHERE id = :x                        | :x
            SELECT id FROM t WHERE id(+) = 1                      | (+)
            SELECT id FROM t WHERE PRIOR id = 1                   | PRIOR
            SELECT id FROM t WHERE rownum > 3                     | ROWNUM is taken only
            SELECT id FROM t WHERE id = 4 OR rownum < 3           | ROWNUM is taken only
            SELECT id FROM t WHERE NVL(v, 'A') = 'A'              | NVL(v
            SELECT UPPER(id) FROM t                               | UPPER takes text
            SELECT TRUNC(z) FROM t                                | no zone
            SELECT TRUNC(at, 'DAY') FROM t                        | give 'YYYY'
            SELECT id FROM t WHERE at > TO_DATE('02-JAN-20')      | depends on the session
            SELECT id FROM t WHERE at > TO_DATE('1', 'DD')        | today
            SELECT id FROM t WHERE at > TO_DATE('2021-2-29', 'YYYY-MM-DD') | February 29
            SELECT id FROM t WHERE at > TO_DATE('2021-2-2 1', 'YYYY-MM-DD') | ends before
            SELECT id FROM t WHERE v ILIKE 'A'                    | ILIKE
            SELECT id FROM t WHERE id BETWEEN SYMMETRIC 2 AND 1   | SYMMETRIC
            SELECT id FROM t WHERE id IN (SELECT id FROM bad)     | SELECT ID FROM BAD
            SELECT id FROM t WHERE id = 1e999                     | range
            SELECT id FROM t WHERE v = 1                          | text in single quotes
            SELECT id FROM t WHERE v                              | text in single quotes
            SELECT id FROM t WHERE id = 'x'                       | a number
            SELECT id FROM t WHERE at > '2020-01-02'              | DATE '2026-03-31'
            SELECT id FROM t WHERE at > DATE '2021-02-29'         | 2021-02-29
            SELECT id FROM t WHERE z > DATE '2020-01-02'          | with a zone
            SELECT id FROM t WHERE doc = 'x'                      | only LIKE
            SELECT id FROM t WHERE id LIKE '1%'                   | LIKE needs text
            SELECT id FROM t WHERE v LIKE 'a!b' ESCAPE '!'        | must be followed
            """)
    void anythingElseIsRefusedByName(String sql, String named) {
        assertRefused(USAGE, () -> scan(sql).columns()).containsIgnoringCase(named);
    }

    @Test
    void largeQueriesRunOrAreRefused() {
        String start = "SELECT id FROM t WHERE ";
        assertThat(ids(scan(start + "id IN (" + "7, ".repeat(2500) + "2)"))).isEqualTo("2");
        assertThat(ids(scan(start + "id = 7 OR ".repeat(1000) + "id = 2"))).isEqualTo("2");
        assertThat(ids(scan(start + "NOT (".repeat(32) + "id = 2" + ")".repeat(32))))
                .isEqualTo("2");
        assertRefused(USAGE, () -> scan(start + "(".repeat(100_000))).contains("brackets");
        assertRefused(USAGE, () -> scan(start + "NOT ".repeat(100_000))).contains("AND, OR and NOT");
        assertRefused(USAGE, () -> scan(start + "id IN (" + "7,".repeat(100_000)))
                .contains("values");
        assertRefused(USAGE, () -> scan(start + " ".repeat(1_000_000))).contains("characters");
        assertRefused(USAGE, () -> scan(start + "id = " + "1 + ".repeat(12_000) + "1"));
    }

    @Test
    void aBadValueCountsOnlyWhereItMatters() {
        assertThat(ids(scan("SELECT id FROM bad"))).isEqualTo("1234");
        assertThat(ids(scan("SELECT * FROM bad WHERE id IN (1, 3)"))).isEqualTo("13");
        assertThat(ids(scan("SELECT id FROM bad WHERE s = 'c' AND id = 3"))).isEqualTo("3");
        assertThat(ids(scan("SELECT id FROM bad WHERE s = 'a' OR id > 1"))).isEqualTo("1234");
        assertThat(ids(scan("SELECT id FROM bad WHERE s = 'a' FETCH FIRST 1 ROW ONLY")))
                .isEqualTo("1");
        String rowId = Reading.rows(scan("SELECT id FROM bad", new ScanOptions().rowId(true)))
                .get(3)
                .get(1);
        assertRefused(INPUT, () -> ids(scan("SELECT s FROM bad WHERE id > 2"))).contains("column S, ROWID " + rowId);
        assertRefused(INPUT, () -> ids(scan("SELECT id FROM bad WHERE id > 2 AND s = 'c'")))
                .contains("column S, ROWID " + rowId);
        assertRefused(INPUT, () -> ids(scan("SELECT id FROM bad WHERE s IS NULL")))
                .contains("column S");
    }

    @Test
    void aBadValueThatDecidesAsNullIsCounted() {
        for (String where : List.of("s IS NULL", "s <> 'x'")) {
            Scan scan = scan("SELECT id FROM bad WHERE " + where, new ScanOptions().badValuesAsNull(true));
            assertThat(ids(scan)).isEqualTo(where.contains("NULL") ? "24" : "13");
            assertThat(scan.forEach(batch -> {}).badValues()).isEqualTo(Map.of("S in the WHERE", 2L));
        }
    }

    @Test
    void optionsNeverChangeWhatAQueryMeans() {
        ScanOptions millis = new ScanOptions().timestampUnit(TimestampUnit.MILLIS);
        assertThat(ids(scan("SELECT id FROM t WHERE at >= DATE '2020-01-02'", millis)))
                .isEqualTo("12");
        assertRefused(USAGE, () -> scan("SELECT id FROM t WHERE at > DATE '2020-01-02'", millis))
                .contains("ScanOptions.timestampUnit");
        ScanOptions bytes = new ScanOptions().columnTypes(List.of("ID=double", "V=bytes"));
        assertThat(ids(scan("SELECT id FROM t WHERE id > 3.5", bytes))).isEqualTo("4.0");
        assertRefused(USAGE, () -> scan("SELECT id FROM t WHERE id = 1.00000000000000000001", bytes));
        assertRefused(USAGE, () -> scan("SELECT id FROM t WHERE v = 'ab'", bytes))
                .contains("BYTE_ARRAY");
        assertRefused(USAGE, () -> backup.table("bad").scan(new ScanOptions().query(Query.parse("SELECT id FROM t"))))
                .contains("another table");
    }
}
