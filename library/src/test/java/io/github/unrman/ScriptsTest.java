package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Trait;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No Oracle runs here. The capture kit loads these formats into one. */
class ScriptsTest {
    private static final String AWKWARD = "=it's &x\n/\n\n\\0041 é🙈; -";
    private static final String DOCUMENT = ("x" + "🙈".repeat(150) + AWKWARD).repeat(150);
    private static final byte[] IMAGE = new byte[9000];
    private static final OffsetDateTime ZONED = OffsetDateTime.parse("2024-02-29T23:30:00.123456+05:30");

    @TempDir
    static Path folder;

    private static OracleBackup backup;

    @BeforeAll
    static void write() {
        new Random(1).nextBytes(IMAGE);
        Database database =
                new Database("ORCL").release(Release.V23AI).charset("AL32UTF8").timeZone("-05:00");
        database.table(
                        "APP.T",
                        "N NUMBER, \"a b\" VARCHAR2(4000), D DATE, T9 TIMESTAMP(9), Z TIMESTAMP WITH TIME ZONE,"
                                + " YM INTERVAL YEAR TO MONTH, DS INTERVAL DAY TO SECOND, DOC CLOB, IMG BLOB")
                .row(
                        "-0.0123",
                        AWKWARD.repeat(100),
                        "1969-12-31T23:59:59",
                        "9999-12-31T00:00:00.000000001",
                        ZONED,
                        Period.of(0, -2, 0),
                        Duration.ofMillis(-90_061_500),
                        DOCUMENT,
                        IMAGE)
                .row(2, null, null, null, null, null, null, "short", new byte[] {0, -1});
        database.table(
                        "APP.RARE",
                        "F BINARY_FLOAT, G BINARY_DOUBLE, B BOOLEAN, NV NVARCHAR2(9), BC DATE, L TIMESTAMP(0) WITH LOCAL TIME ZONE,"
                                + " E CLOB, X XMLTYPE, J JSON, V VECTOR, P BFILE")
                .row(
                        1.5f,
                        Double.NEGATIVE_INFINITY,
                        true,
                        "日",
                        "-0043-03-15T00:00",
                        ZONED.withNano(0),
                        "",
                        "<a/>",
                        "{\"k\":1}",
                        new float[] {1.5f},
                        "DIR/a/b")
                .row(null, null, null, null, null, null, null, null, null, null, null);
        database.table("APP.ODD", "\"A\n/\" NUMBER(1), S VARCHAR2(9)").row(1, "\u001E\u001F\n");
        database.table("APP.GONE", "ID NUMBER(1)").row(1).with(Trait.IN_RECYCLE_BIN);
        database.write(folder.resolve("files"));
        backup = Reading.open(folder.resolve("files"));
    }

    @AfterAll
    static void close() {
        backup.close();
    }

    private static Path export(String table, String name, Format format) {
        return backup.table(table).scan().export(folder.resolve(name), format).file();
    }

    @Test
    void aScriptGivesAnotherDatabaseTheSameValues() throws Exception {
        try (SqlPlus h2 = new SqlPlus(
                "CREATE TABLE APP.T (N DECFLOAT, \"a b\" VARCHAR, D DATE, T9 TIMESTAMP(9), Z TIMESTAMP WITH TIME ZONE,"
                        + " YM INTERVAL YEAR TO MONTH, DS INTERVAL DAY TO SECOND, DOC VARCHAR, IMG VARBINARY)")) {
            h2.run(export("T", "t.sql", Format.SQL));

            assertThat(h2.query("SELECT N, \"a b\", D, T9, Z, YM, DS, DOC, RAWTOHEX(IMG) FROM APP.T ORDER BY 1"))
                    .containsExactly(
                            List.of(
                                    "-0.0123",
                                    AWKWARD.repeat(100),
                                    "1969-12-31 23:59:59",
                                    "9999-12-31 00:00:00.000000001",
                                    "2024-02-29 23:30:00.123456+05:30",
                                    "INTERVAL '-0-2' YEAR TO MONTH",
                                    "INTERVAL '-1 01:01:01.5' DAY TO SECOND",
                                    DOCUMENT,
                                    HexFormat.of().formatHex(IMAGE)),
                            Arrays.asList("2", null, null, null, null, null, null, "short", "00ff"));
        }
    }

    @Test
    void theTypesThatOnlyOracleHasAreWrittenInItsSyntax() throws IOException {
        assertThat(Files.readString(export("RARE", "rare.sql", Format.SQL)).replace("\n", ""))
                .contains("VALUES (1.5f, -BINARY_DOUBLE_INFINITY, TRUE, UNISTR('\\65E5'), DATE '-0044-03-15',"
                        + " TIMESTAMP '2024-02-29 18:00:00 +00:00', EMPTY_CLOB(), XMLTYPE('<a/>'), JSON('{\"k\":1}'),"
                        + " TO_VECTOR('[1.5]', *, FLOAT32), BFILENAME('DIR', 'a/b'));")
                .endsWith("COMMIT;");
    }

    @Test
    void aQueryStillComparesTheTimesThatAreHeldAsText() throws IOException {
        Query query = Query.parse(
                "SELECT n FROM t WHERE z = TIMESTAMP '2024-02-29 18:00:00.123456 UTC' AND t9 > DATE '9999-12-31'");
        Path script = backup.table("T")
                .scan(new ScanOptions().query(query))
                .export(folder.resolve("q.sql"), Format.SQL)
                .file();
        assertThat(Files.readString(script)).containsOnlyOnce("INSERT").contains("(-0.0123)");
    }

    @Test
    void theLoadersFilesHoldEveryValueWithNoDecimalSignOrEscape() throws IOException {
        String data = Files.readString(export("T", "t.ctl", Format.SQL_LOADER));
        assertThat(data.split("\u001E\u001F\n", -1))
                .containsExactly(
                        "R,-123E-4,\"" + AWKWARD.repeat(100)
                                + "\",+1969-12-31 23:59:59.000000000,+9999-12-31 00:00:00.000000001,"
                                + "+2024-02-29 18:00:00.123456000 +05:30,-0-2,-1 01:01:01.500000000,V,\"" + DOCUMENT
                                + "\",V,"
                                + HexFormat.of().withUpperCase().formatHex(IMAGE),
                        "R,2,,,,,,,V,\"short\",V,00FF",
                        "");
        assertThat(Files.readString(folder.resolve("t.ctl")))
                .contains(
                        "INFILE 't.dat' \"STR X'1E1F0A'\"",
                        "INTO TABLE \"APP\".\"T\"",
                        "\"IMG\" CHAR(18002) NULLIF UNRMAN$9 = 'N'");
        assertThat(Files.readString(export("RARE", "rare.dat", Format.SQL_LOADER)))
                .startsWith("R,15E-1,-Inf,true,\"日\",-0044-03-15 00:00:00.000000000,")
                .endsWith("V,\"DIR\",\"a/b\"\u001E\u001F\nR,,,,,,,N,,N,,,,N,,\u001E\u001F\n");
    }

    @Test
    void aDroppedTableGoesBackUnderTheNameThatItHad() throws IOException {
        assertThat(Files.readString(export("GONE", "gone.sql", Format.SQL))).contains("INTO \"APP\".\"GONE\" (");
    }

    @Test
    void noLocalTimeIsLeftToTheSessionsZone() {
        ScanOptions stored = new ScanOptions().columnTypes(List.of("L=timestamp"));
        assertRefused(
                        USAGE,
                        () -> backup.table("RARE").scan(stored).export(OutputStream.nullOutputStream(), Format.SQL))
                .contains("column L");
    }

    @Test
    void whatWouldLoadWronglyIsRefused() {
        assertRefused(INPUT, () -> export("ODD", "odd.sql", Format.SQL)).contains("control character");
        ScanOptions text = new ScanOptions().select(List.of("S"));
        assertRefused(INPUT, () -> backup.table("ODD").scan(text).export(folder.resolve("odd.ctl"), Format.SQL_LOADER))
                .contains("1E 1F 0A");
        assertThat(folder).isDirectoryNotContaining("glob:**/odd.*");

        OutputStream nowhere = OutputStream.nullOutputStream();
        ScanOptions bytes = new ScanOptions().columnTypes(List.of("N=bytes"));
        assertRefused(USAGE, () -> backup.table("T").scan(bytes).export(nowhere, Format.SQL))
                .contains("column N");
        ScanOptions paths = new ScanOptions().lobsTo(folder.resolve("lobs"));
        assertRefused(USAGE, () -> backup.table("T").scan(paths).export(nowhere, Format.SQL))
                .contains("paths of the LOBs");
        assertRefused(USAGE, () -> backup.table("T").scan().export(nowhere, Format.SQL_LOADER))
                .contains("two files");
    }
}
