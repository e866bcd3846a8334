package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.value.Stored;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CSV and JSON Lines, as others read them. */
class TextFormatsTest {
    private static final List<String> PIECES = List.of(
            ",", "\"", "\n", "\r", "\r\n", "\\", " ", "\t", "=", "-", "#", ";", "'", "\u0001", "é", "😀", "NULL",
            "seven77", "a");

    @TempDir
    static Path folder;

    static OracleBackup backup;

    @BeforeAll
    static void writeDatabase() {
        Database database = new Database("ORCL").charset("AL32UTF8");
        BenchmarkTable.addTo(database, 2000);
        database.table("APP.TEXTS", "ID NUMBER(9), \"=a,b\" CLOB").rows(1000, i -> new Object[] {i, text(i)});
        database.table(
                        "APP.KINDS",
                        "N NUMBER, P NUMBER(5,2), F BINARY_DOUBLE, D DATE, Z TIMESTAMP(3) WITH TIME ZONE, B BOOLEAN,"
                                + " R BLOB, I INTERVAL YEAR TO MONTH, J JSON, V VECTOR")
                .row(
                        "-1e40",
                        "-0.5",
                        Double.NaN,
                        "2020-01-02T03:04:05",
                        OffsetDateTime.parse("2020-06-01T12:00:00.5+02:00"),
                        true,
                        HexFormat.of().parseHex("09afF05A00"),
                        Period.of(-1, -2, 0),
                        "{\"a\":[1,\"x\\n\"]}",
                        new float[] {1.5f, -2})
                .row(null, null, null, null, null, false, new byte[0], null, null, null);
        database.table("APP.FORMULAS", "\"@S\" VARCHAR2(20)")
                .row("=1+1")
                .row("  +A1")
                .row("+44 (20) 7946")
                .row("-5")
                .row("-\"")
                .row("\t1")
                .row("＝1")
                .row("a=1")
                .row("Ａ");
        database.table("APP.LONE", "A VARCHAR2(40), B VARCHAR2(9), C VARCHAR2(9), D VARCHAR2(9), E VARCHAR2(9), F CLOB")
                .row("a plain text of more than 16", "b", "c", "d", "e", "f")
                .row(null, null, null, null, null, null)
                .row("é", " =A1", "ends in,", "\"", "x\ny", "");
        database.table("APP.LATE", "ID NUMBER(9), S VARCHAR2(2000)").rows(7000, i ->
                new Object[] {i, i == 6999 ? Stored.hex("e9") : "x".repeat(2000)});
        database.write(folder.resolve("datafiles"));
        backup = Reading.open(folder.resolve("datafiles"));
    }

    @AfterAll
    static void close() {
        backup.close();
    }

    private static String text(long index) {
        Random random = new Random(index * 0x9E3779B97F4A7C15L);
        return index % 17 == 3
                ? null
                : Stream.generate(() -> Assortment.any(random, PIECES))
                        .limit(random.nextInt(6))
                        .collect(Collectors.joining());
    }

    private static Path export(String table, Format format) {
        return backup.table(table)
                .scan()
                .export(folder.resolve("out." + format.extension()), format)
                .file();
    }

    @Test
    void everyTypeHasItsText() throws IOException {
        assertThat(Files.readString(export("KINDS", Format.CSV))).isEqualTo("""
                N,P,F,D,Z,B,R,I,J,V
                -10000000000000000000000000000000000000000,-0.50,NaN,2020-01-02 03:04:05,2020-06-01 10:00:00.500Z,true,\
                09AFF05A00,"'-P1Y2M","{""a"":[1,""x\\n""]}","[1.5,-2.0]"
                ,,,,,false,"",,,
                """);
        assertThat(Files.readString(export("KINDS", Format.JSON_LINES))).isEqualTo("""
                {"N":-10000000000000000000000000000000000000000,"P":-0.50,"F":"NaN","D":"2020-01-02T03:04:05",\
                "Z":"2020-06-01T10:00:00.500Z","B":true,"R":"09AFF05A00","I":"-P1Y2M","J":{"a":[1,"x\\n"]},"V":[1.5,-2.0]}
                {"N":null,"P":null,"F":null,"D":null,"Z":null,"B":false,"R":"","I":null,"J":null,"V":null}
                """);
    }

    @Test
    void oneValueAmongPlainOnesIsStillQuoted() throws IOException {
        assertThat(Files.readString(export("LONE", Format.CSV)))
                .isEqualTo("A,B,C,D,E,F\na plain text of more than 16,b,c,d,e,f\n,,,,,\n"
                        + "é,\"' =A1\",\"ends in,\",\"\"\"\",\"x\ny\",\"\"\n");
    }

    @Test
    void formulasStayTextAndAreCounted() throws IOException {
        ExportResult result = backup.table("FORMULAS").scan().export(folder.resolve("formulas.csv"), Format.CSV);
        assertThat(Files.readAllLines(result.file()))
                .containsExactly(
                        "\"'@S\"",
                        "\"'=1+1\"",
                        "\"'  +A1\"",
                        "+44 (20) 7946",
                        "-5",
                        "\"'-\"\"\"",
                        "\"'\t1\"",
                        "\"'＝1\"",
                        "a=1",
                        "Ａ");
        assertThat(result.scan().notes()).singleElement().asString().contains(": 6.", "verbatim");
    }

    @ParameterizedTest
    @CsvSource({"TEXTS, ','", "TEXTS, ;", "EVENTS, ','", "EVENTS, -"})
    void duckDbReadsBothBackAsItReadsTheParquet(String table, char delimiter) {
        Path parquet = export(table, Format.PARQUET);
        List<List<String>> schema = DuckDb.query("DESCRIBE FROM $file", parquet);
        String types = schema.stream()
                .map(column -> "'" + column.get(0) + "': '" + column.get(1).replace("BLOB", "VARCHAR") + "'")
                .collect(Collectors.joining(", ", "columns = {", "}) r"));
        String values = schema.stream()
                .map(column -> (column.get(1).equals("BLOB") ? "hex(\"" : "(\"") + column.get(0) + "\")")
                .collect(Collectors.joining(", "));
        String all = "SELECT count(*), sum(hash(r)) FROM ";
        List<List<String>> expected = DuckDb.query(all + "(SELECT " + values + " FROM $file) r", parquet);
        assertThat(DuckDb.query(
                        all
                                + "read_csv($file, header = true, auto_detect = false, allow_quoted_nulls = false, delim = '"
                                + delimiter + "', " + types,
                        export(table, Format.csv(delimiter, true, true))))
                .isEqualTo(expected);
        assertThat(DuckDb.query(all + "read_json($file, " + types, export(table, Format.JSON_LINES)))
                .isEqualTo(expected);
    }

    @Test
    void pythonReadsVerbatimCsvBack() throws IOException, InterruptedException {
        String script =
                "import csv, json, sys; print(json.dumps(list(csv.reader(open(sys.argv[1], newline='', encoding='utf-8'), strict=True))))";
        Process python;
        try {
            python = new ProcessBuilder(
                            "python3",
                            "-c",
                            script,
                            export("TEXTS", Format.csv(',', true, true)).toString())
                    .start();
        } catch (IOException e) {
            assumeTrue(System.getenv("CI") != null, "there is no python3");
            throw e;
        }
        List<List<String>> expected = new ArrayList<>(List.of(List.of("ID", "=a,b")));
        Reading.rows(backup.table("TEXTS").scan())
                .forEach(row -> expected.add(List.of(row.get(0), Objects.toString(row.get(1), ""))));
        assertThat(JSON.std.anyFrom(python.getInputStream().readAllBytes())).isEqualTo(expected);
        assertThat(python.waitFor()).isZero();
    }

    @Test
    void aRefusedStreamIsEmptyOrSaysToDiscardIt() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Scan few = backup.table("LATE")
                .scan(new ScanOptions().query(Query.parse("SELECT * FROM late WHERE id < 9 OR id > 6990")));
        assertRefused(Refusal.Kind.INPUT, () -> few.export(out, Format.CSV)).doesNotContain("discard");
        assertThat(out.size()).isZero();
        assertRefused(Refusal.Kind.INPUT, () -> backup.table("LATE").scan().export(out, Format.CSV))
                .contains("discard", "column S");
        assertThat(out.toString(StandardCharsets.UTF_8).startsWith("ID,S\n0,x")).isTrue();
    }
}
