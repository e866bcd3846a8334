package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Patterns of tables and columns, Hive-style folders, and the types of numbers with no precision. */
class BatchControlTest {
    private static final List<String> REGIONS = Arrays.asList("north", "../a b=é%", null, "007.");

    @TempDir
    static Path source;

    private static OracleBackup backup;

    @TempDir
    Path out;

    @BeforeAll
    static void write() {
        Database database = new Database("ORCL").charset("AL32UTF8");
        database.table("APP.EVENTS", "ID NUMBER, REGION VARCHAR2(20), AT DATE, TOTAL NUMBER(30,2), PAD VARCHAR2(900)")
                .rows(9000, i -> new Object[] {
                    i,
                    REGIONS.get((int) (i % 4)),
                    i % 100 == 0
                            ? null
                            : LocalDate.of(2025, 11, 1).plusDays(i % 90).atTime(1, 2),
                    "-" + i + ".25",
                    "p".repeat((int) (i % 900) + 1)
                });
        database.table("APP.NUMBERS", "WHOLE NUMBER, MIXED NUMBER, WIDE NUMBER, HUGE NUMBER, NONE NUMBER, F FLOAT")
                .row("-999999999999999999", "0.001", "1" + "0".repeat(18), "1e38", null, "0.5")
                .row(0, "-120.5", 1, 1, null, 0);
        database.table("APP.TMP_1", "ID VARCHAR2(9), PAD NUMBER(1)").row("null", 1);
        database.table("HR.STAFF", "ID NUMBER, SALARY NUMBER, REGION VARCHAR2(9)");
        database.write(source);
        backup = OracleBackup.open(List.of(source.toString()), Reading.options().overwrite(true));
    }

    @AfterAll
    static void close() {
        backup.close();
    }

    private static List<String> types(Path file) {
        return DuckDb.query("DESCRIBE FROM $file", file).stream()
                .map(column -> column.get(0) + " " + column.get(1))
                .toList();
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(out)) {
            return all.filter(file -> file.toString().endsWith(".parquet"))
                    .map(file -> out.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    private List<List<String>> digest(String files) {
        return DuckDb.query(
                "SELECT count(*), sum(hash(ID, REGION, \"AT\", TOTAL, PAD)) FROM $file", out.resolve(files));
    }

    @Test
    void patternsLeaveOutTablesAndColumnsAndGiveTypesWhereTheyFit() throws IOException {
        ScanOptions scan = new ScanOptions()
                .exclude(List.of("hr.*.salary, events.p?d,no*"))
                .columnTypes(List.of("id=integer"));
        assertThat(backup.export(
                                out,
                                new BatchOptions()
                                        .skip(List.of("numbers,OLD_*"))
                                        .scan(scan))
                        .partial())
                .isFalse();

        assertThat(files()).containsExactly("APP/EVENTS.parquet", "APP/TMP_1.parquet", "HR/STAFF.parquet");
        assertThat(types(out.resolve("HR/STAFF.parquet"))).containsExactly("ID BIGINT", "REGION VARCHAR");
        assertThat(types(out.resolve("APP/TMP_1.parquet"))).containsExactly("ID VARCHAR", "PAD BIGINT");
        assertThat(types(out.resolve("APP/EVENTS.parquet"))).hasSize(4);
        assertThat(backup.table("STAFF")
                        .scan(new ScanOptions().exclude(List.of("hr.*.sal*")))
                        .columns())
                .hasSize(2);
    }

    @Test
    void aMistypedNameIsRefusedBeforeAnythingIsWritten() {
        ScanOptions typo = new ScanOptions().exclude(List.of("HR.*.SALRY"));
        assertRefused(USAGE, () -> backup.export(out, new BatchOptions().scan(typo)))
                .contains("HR.*.SALRY");
        assertRefused(USAGE, () -> backup.table("STAFF").scan(typo)).contains("HR.*.SALRY");
        assertRefused(USAGE, () -> backup.export(out, new BatchOptions().skip(List.of("STAF"))))
                .contains("STAF");
        assertRefused(USAGE, () -> backup.export(out, new BatchOptions().partitionBy("REGON")))
                .contains("REGON");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void duckDbReadsTheFoldersBackAsTheOneFile() throws IOException {
        Scan events = backup.table("EVENTS").scan();
        events.export(out.resolve("whole.parquet"));

        assertThat(events.exportPartitioned(out.resolve("t"), "region", Format.PARQUET, 20_000))
                .hasSizeGreaterThan(4);
        assertThat(digest("t/*/*.parquet")).isEqualTo(digest("whole.parquet"));
        assertThat(files()).contains("t/REGION=..%2Fa%20b%3D%C3%A9%25/part.0001.parquet");

        List<ExportResult> months =
                events.exportPartitioned(out.resolve("t"), "at:Month", Format.PARQUET, Long.MAX_VALUE);
        assertThat(months.stream().mapToLong(file -> file.scan().rows()).sum()).isEqualTo(9000);
        assertThat(files())
                .hasSize(5)
                .contains("t/AT_MONTH=2026-01/part.parquet", "t/AT_MONTH=__HIVE_DEFAULT_PARTITION__/part.parquet");
        assertThat(digest("t/*/*.parquet")).isEqualTo(digest("whole.parquet"));
        assertThat(DuckDb.query(
                        "SELECT DISTINCT month(\"AT\") FROM $file", out.resolve("t/AT_MONTH=2025-12/part.parquet")))
                .containsExactly(List.of("12"));
    }

    @Test
    void aZonedTimeGoesByUtcEvenAsText(@TempDir Path zoned) throws IOException {
        Database database = new Database("ORCL");
        database.table("APP.T", "AT TIMESTAMP(0) WITH TIME ZONE").row(OffsetDateTime.parse("2026-04-01T00:30+02:00"));
        database.write(zoned);
        try (OracleBackup other = Reading.open(zoned)) {
            other.table("T")
                    .scan(new ScanOptions().columnTypes(List.of("AT=text")))
                    .exportPartitioned(out.resolve("t"), "at:day", Format.PARQUET, Long.MAX_VALUE);
        }
        assertThat(files()).containsExactly("t/AT_DAY=2026-03-31/part.parquet");
    }

    @Test
    void aKeyThatCannotNameFoldersIsRefused() throws IOException {
        Scan events = backup.table("EVENTS").scan();
        assertRefused(USAGE, () -> events.exportPartitioned(out, "id:year", Format.PARQUET, 1 << 20))
                .contains("by year");
        assertRefused(INPUT, () -> events.exportPartitioned(out, "pad", Format.PARQUET, 1 << 20))
                .contains("too long");
        assertRefused(INPUT, () -> backup.table("TMP_1").scan().exportPartitioned(out, "id", Format.PARQUET, 1 << 20))
                .contains("NULL");
        assertThat(files()).isEmpty();
    }

    @Test
    void aBatchPutsIntoFoldersTheTablesThatHaveTheColumnAndLeavesNoneOfTheOtherWay() throws IOException {
        BatchOptions some = new BatchOptions().skip(List.of("NUMBERS"));
        backup.export(out, some);
        List<String> plain = files();

        backup.export(out, some.copy().partitionBy("REGION"));
        assertThat(files())
                .hasSize(6)
                .contains(
                        "APP/EVENTS/REGION=north/part.parquet",
                        "APP/TMP_1.parquet",
                        "HR/STAFF/REGION=__HIVE_DEFAULT_PARTITION__/part.parquet");
        assertThat(backup.export(out, some.copy().partitionBy("REGION").resume(true))
                        .exported()
                        .get(0)
                        .rows())
                .isEqualTo(9000);

        backup.export(out, some);
        assertThat(files()).isEqualTo(plain);
    }

    @Test
    void fittedNumbersGetTheNarrowestTypeThatHoldsThem() {
        ScanOptions fit = new ScanOptions().numbers("Fit");
        backup.export(out, new BatchOptions().scan(fit));
        Path file = out.resolve("APP/NUMBERS.parquet");

        assertThat(types(file))
                .containsExactly(
                        "WHOLE BIGINT",
                        "MIXED DECIMAL(6,3)",
                        "WIDE DECIMAL(19,0)",
                        "HUGE VARCHAR",
                        "NONE BIGINT",
                        "F DECIMAL(1,1)");
        assertThat(DuckDb.query("SELECT min(MIXED), min(WHOLE) FROM $file", file))
                .containsExactly(List.of("-120.500", "-999999999999999999"));
        assertThat(DuckDb.query("SELECT max(ID) FROM $file", out.resolve("APP/EVENTS.parquet")))
                .containsExactly(List.of("8999"));

        ScanOptions some = fit.copy()
                .query(Query.parse("SELECT mixed m, f FROM numbers WHERE wide > 1"))
                .columnTypes(List.of("F=double"));
        assertThat(types(backup.table("NUMBERS")
                        .scan(some)
                        .export(out.resolve("q.parquet"))
                        .file()))
                .containsExactly("M DECIMAL(6,3)", "F DOUBLE");
    }

    @Test
    void oneTypeForAllNumbersRoundsNothing() {
        Scan events = backup.table("EVENTS").scan(new ScanOptions().numbers("decimal(9,1)"));
        assertThat(types(events.export(out.resolve("e.parquet")).file()))
                .contains("ID DECIMAL(9,1)", "TOTAL DECIMAL(30,2)");
        Scan numbers = backup.table("NUMBERS").scan(new ScanOptions().numbers("double"));
        assertRefused(INPUT, () -> numbers.export(out.resolve("n.parquet"))).contains("column WHOLE");
        assertRefused(USAGE, () -> backup.table("NUMBERS").scan(new ScanOptions().numbers("float")));
    }
}
