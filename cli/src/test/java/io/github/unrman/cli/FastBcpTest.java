package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FastBcpTest {
    @TempDir
    Path folder;

    @Test
    void takesItsOptionsForCsv() throws IOException {
        Database database = new Database("ORCL").charset("AL32UTF8");
        database.table("APP.T", "N NUMBER(5,2), S VARCHAR2(9), AT TIMESTAMP(3), B BOOLEAN")
                .row("-1.5", "é.", "2026-03-01T13:05:09.250", true)
                .row(null, "日", null, false);
        database.write(folder.resolve("files"));
        List<Object> line = List.of(
                "--server",
                folder.resolve("files"),
                "-T",
                "T",
                "-D",
                folder,
                "-o",
                "t.csv",
                "--dateformat",
                "dd.MM.yyyy hh:mm:ss.ff tt",
                "--decimalseparator",
                ",",
                "--quotes",
                "true",
                "--boolformat",
                "1/0",
                "--encoding");

        unrman(Stream.concat(line.stream(), Stream.of("Windows-1252")).toArray())
                .exits(3, "has no 日", "--encoding UTF-8");
        unrman(Stream.concat(line.stream(), Stream.of("UTF-16")).toArray()).exits(0);
        assertThat(Files.readString(folder.resolve("t.csv"), StandardCharsets.UTF_16)
                        .lines())
                .containsExactly(
                        "\"N\",\"S\",\"AT\",\"B\"", "\"-1,50\",\"é.\",01.03.2026 01:05:09.25 PM,1", ",\"日\",,0");
        unrman("export", SAMPLE, "-t", "ORDERS", "-o", "-", "--date-format", "YYYY-MM-DD")
                .exits(2, "letter case");
    }

    @Test
    void givesTheFileOfOurOwnCommandLine() throws IOException {
        unrman(
                        "export",
                        SAMPLE,
                        "-t",
                        "SALES.ORDERS",
                        "--compression",
                        "snappy",
                        "--rowid",
                        "-o",
                        folder.resolve("ours.parquet"))
                .exits(0);
        Object[] line = {
            "--connectiontype",
            "backup_rman",
            "--server",
            SAMPLE.getParent(),
            "--database",
            "sample/**; " + SAMPLE + ";",
            "--sourceschema",
            "sales",
            "--sourcetable",
            "orders",
            "--directory",
            folder,
            "--fileoutput",
            "theirs.parquet",
            "--parquetcompression",
            "Snappy",
            "--method",
            "Physical",
            "--degree",
            "-2",
            "--merge",
            "false",
            "--runid",
            "7",
            "--nobanner",
            "--rowid"
        };
        unrman(line).exits(0, "5,000 rows", "committed as of");
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(folder.resolve("theirs.parquet")).hasSameBinaryContentAs(folder.resolve("ours.parquet"));
        unrman(line).exits(2, "--overwrite");
    }

    @Test
    void takesAQueryFromAFileAndStampsTheName() throws IOException {
        Path query = Files.writeString(folder.resolve("q.sql"), "\uFEFFselect id, name\r\nfrom s.t;\r\n");
        String[] line = {
            "-C",
            "backup_rman",
            "-S",
            "b",
            "-F",
            query.toString(),
            "-D",
            "d",
            "-o",
            "a.b.csv",
            "-x",
            "-d",
            "|",
            "-h",
            "-p=3",
            "--tag",
            "-h"
        };
        assertThat(FastBcp.translate(line, LocalDateTime.of(2026, 3, 31, 23, 0, 5)))
                .containsExactly(
                        "export",
                        "--tag=-h",
                        "--query=select id, name\r\nfrom s.t;\r\n",
                        "--delimiter=|",
                        "--no-header",
                        "--output=" + Path.of("d", "a.b_20260331230005.csv"),
                        "--threads=3",
                        "--",
                        "b");
    }

    @Test
    void writesAQueryAsCsv() {
        unrman(
                        "-C",
                        "backup_rman",
                        "-S",
                        SAMPLE,
                        "-q",
                        "select * from sales.orders",
                        "-D",
                        folder,
                        "-o",
                        "o.csv",
                        "-d",
                        ";",
                        "--noheader",
                        "true")
                .exits(0);
        assertThat(folder.resolve("o.csv")).content().hasLineCount(5000).contains(";");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -C mssql -o o.csv                      | --connectiontype mssql
            --password=hunter2 -o o.csv            | the option --password
            -t true -o o.csv                       | the option -t
            -m Ntile -o o.csv                      | --parallelmethod Ntile
            --parquetcompression Lzo -o o.parquet  | Lzo
            -o o.xlsx                              | must end in
            -I *;none* -o o.csv                    | none* matches no file
            -q x -o o.csv                          | only one of
            -o                                     | -o needs a value
            """)
    void refusesTheRestByName(String options, String message) {
        Run run = unrman(
                Stream.concat(Stream.of("-S", SAMPLE, "-T", "ORDERS", "-D", folder), Stream.of(options.split(" ", -1)))
                        .toArray());
        assertThat(run.exits(2, message).err()).doesNotContain("hunter2");
        assertThat(folder).isEmptyDirectory();
    }
}
