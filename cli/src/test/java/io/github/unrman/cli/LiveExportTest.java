package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.live.SimulatedOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every URL here is of the simulated driver, which opens no socket. */
class LiveExportTest {
    @TempDir
    static Path folder;

    static SimulatedOracle oracle;
    static Path passwordFile;

    @BeforeAll
    static void start() throws SQLException, IOException {
        oracle = new SimulatedOracle();
        oracle.table("APP.T", "ID NUMBER(9), S VARCHAR2(9)", 9).insert(3, i -> new Object[] {i, "=" + i});
        passwordFile = Files.writeString(folder.resolve("password"), "\uFEFF" + SimulatedOracle.PASSWORD + "\r\n");
    }

    @AfterAll
    static void stop() throws SQLException {
        oracle.close();
    }

    private static Run export(Object... more) {
        return unrman(Stream.concat(Stream.of("export", "--jdbc", oracle.url(), "--user", "reader"), Stream.of(more))
                .toArray());
    }

    @Test
    void exportsATableOrAQuery() throws IOException {
        Run toFile =
                export("--password-file", passwordFile, "-t", "app.t", "-o", folder.resolve("t.parquet"), "--json");
        assertThat(toFile.exits(0, "3 rows of PDB1.APP.T, committed as of SCN 1001")
                        .json("scan", "rows"))
                .isEqualTo(3);
        assertThat(toFile.out() + toFile.err()).doesNotContain(SimulatedOracle.PASSWORD);
        assertThat(export("--password-file", passwordFile, "--query", "select s from t where id = 2;", "-o", "-")
                        .exits(0)
                        .out())
                .isEqualTo("S\n\"'=2\"\n");
    }

    @Test
    void fetchesAsManyRowsAsAsked() {
        assertThat(export("--password-file", passwordFile, "-t", "app.t", "-o", "-", "--fetch-size", 2)
                        .exits(0)
                        .out())
                .hasLineCount(4);
        assertThat(oracle.lastFetchSize()).isEqualTo(2);
    }

    @Test
    void aWrongPasswordIsNotRepeatedEvenWithDebug() throws IOException {
        Path wrong = Files.writeString(folder.resolve("wrong"), "hunter2");
        Run run = export("--password-file", wrong, "-t", "t", "-o", "-", "--debug");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("ORA-01017").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export --jdbc jdbc:simulated:oracle:reader/hunter2@db -t t -o -",
                "export --jdbc=JDBC:simulated:oracle:reader/\"hunter2@x\"@db -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db?user=a&PassWord=hunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db?javax.net.ssl.keyStorePassword=hunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@//reader:hunter2@db -t t -o -",
                "export --jdbc reader/hunter2@db -t t -o -",
                "export --jbdc jdbc:simulated:oracle:reader/hunter2@db -t t -o -",
                "head jdbc:simulated:oracle:reader/hunter2@db -t t",
                "export --jdbc jdbc:simulated:oracle:@db --password hunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db --password=hunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db -phunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db --user reader hunter2 -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db --user reader/hunter2 --password-file FILE -t t -o -",
                "export --jdbc jdbc:simulated:oracle:@db --user reader --password-file hunter2 -t t -o -"
            })
    void aPasswordAmongTheArgumentsIsRefusedAndNotRepeated(String line) {
        Object[] words = Stream.of(line.split(" ", -1))
                .map(word -> word.equals("FILE") ? passwordFile : word)
                .toArray();
        assertThat(unrman(words).exits(2, "password").err()).doesNotContain("hunter2");
    }

    @Test
    void saysWhatIsMissingOrMisplaced() {
        export("-t", "t", "--as-stored", "-o", "-").exits(2, "--as-stored does not go with --jdbc");
        export("-o", "-").exits(2, "--table or --query");
        export("--password-file", passwordFile, "--driver", "no.jar", "-t", "t", "-o", "-")
                .exits(2, "no.jar is not a file");
        unrman("export", "--jdbc", "jdbc:simulated:other:@db", "-t", "t", "-o", "-")
                .exits(2, "ojdbc17.jar", "--driver");
    }
}
