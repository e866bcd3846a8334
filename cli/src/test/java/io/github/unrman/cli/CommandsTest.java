package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command on the committed sample. */
class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void exportTellsRowsAndMomentOnStandardError() throws IOException {
        Path file = folder.resolve("orders.parquet");
        Run run =
                unrman("export", SAMPLE, "--table", "sales.orders", "-o", file).exits(0);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .containsPattern("5,000 rows of SHOP1.SALES.ORDERS, committed as of SCN \\d+ \\(20\\d\\d-");

        run = unrman(
                        "export",
                        SAMPLE,
                        "-t",
                        "orders",
                        "-o",
                        file,
                        "--overwrite",
                        "--json",
                        "--quiet",
                        "--compression=None")
                .exits(0);
        assertThat(run.err()).isEmpty();
        assertThat(run.json("scan", "rows")).isEqualTo(5000);
        assertThat(run.json("bytes")).isEqualTo((int) Files.size(file));
    }

    @Test
    void theManifestHoldsTheDigestsOfSourcesAndOutput() throws Exception {
        Path file = folder.resolve("stores.parquet");
        Path manifest = folder.resolve("manifest.json");
        unrman("export", SAMPLE, "-t", "SALES.STORES", "-o", file, "--manifest", manifest)
                .exits(0);
        Object json = JSON.std.anyFrom(manifest.toFile());
        Path piece = Path.of((String) Run.at(json, "sources", 0, "file"));
        assertThat(piece).hasParentRaw(SAMPLE);
        assertThat(Run.at(json, "sources", 0, "sha256")).isEqualTo(sha256(piece));
        assertThat(Run.at(json, "outputs", 0, "sha256")).isEqualTo(sha256(file));
        assertThat(Run.at(json, "outputs", 0, "scan", "rows")).isEqualTo(12);
        assertThat(Run.at(json, "outputs", 0, "scan", "state")).isEqualTo("EXACT");
        assertThat(Run.at(json, "outputs", 0, "columns", 1, "oracleType")).isEqualTo("NVARCHAR2(30)");
    }

    @Test
    void inspectShowsTheDatabaseAndItsFiles() throws IOException {
        assertThat(unrman("inspect", SAMPLE).exits(0).out()).contains("Database SHOP", "backup set", "SYSTEM", "USERS");
        assertThat(unrman("inspect", SAMPLE, "--json").json("databases", 0, "backups", 0, "datafiles", 0, "number"))
                .isEqualTo(1);
    }

    @Test
    void tablesListsThoseThatAreNotOraclesOwn() throws IOException {
        assertThat(unrman("tables", SAMPLE).exits(0).out())
                .containsPattern("SALES.ORDERS +heap .* yes")
                .doesNotContain("SYS.");
        assertThat(unrman("tables", SAMPLE, "--schema", "sales", "--json").json(0, "fullName"))
                .isEqualTo("SHOP1.SALES.ORDERS");
    }

    @Test
    void describeShowsBothTypesOrDdl() throws IOException {
        assertThat(unrman("describe", SAMPLE, "-t", "ORDERS").exits(0).out())
                .containsPattern("AMOUNT +NUMBER\\(12,2\\) +DECIMAL\\(12,2\\)");
        assertThat(unrman("describe", SAMPLE, "-t", "ORDERS", "--json").json("columns", 0, "type"))
                .isEqualTo("INT64");
        assertThat(unrman("describe", SAMPLE, "-t", "RETURNS", "--ddl").out()).isEqualToNormalizingNewlines("""
                CREATE TABLE SALES.RETURNS (
                  ORDER_ID NUMBER(10) NOT NULL,
                  RETURNED_ON DATE,
                  REASON VARCHAR2(100)
                );
                """);
    }

    @Test
    void headShowsTheFirstRows() throws IOException {
        assertThat(unrman("head", SAMPLE, "-t", "STORES", "-n", 3).exits(0).out())
                .isEqualToNormalizingNewlines("""
                STORE_ID  CITY       COUNTRY  OPENED_ON
                       1  Amsterdam  NL       2018-04-01 00:00:00
                       2  Barcelona  ES       2018-09-01 00:00:00
                       3  Kraków     PL       2019-02-01 00:00:00
                """);
        assertThat(unrman("head", SAMPLE, "-t", "ORDERS", "-n", 1, "--select", "order_id", "--json")
                        .json("rows"))
                .isEqualTo(List.of(List.of("100001")));
    }

    @Test
    void probeTellsOfStructureAndNoNames() throws IOException {
        Path piece = Run.SAMPLE_PIECE;
        assertThat(unrman("probe", piece).exits(0).out())
                .contains("Hypotheses")
                .doesNotContain("SHOP", "SALES", piece.getFileName().toString());
        assertThat(unrman("probe", piece, "--json").exits(0).json("sections", 0, "title"))
                .isEqualTo("Envelopes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"inspect", "tables", "describe", "head", "export", "segments", "verify", "restore", "probe"})
    void everyCommandHasHelpWithExamples(String command) {
        assertThat(unrman(command, "--help").exits(0).out()).contains("Examples:", "  unrman " + command + " ");
        assertThat(unrman("--help").exits(0).out()).contains("  " + command + " ", "Exit codes:");
    }

    @Test
    void theVersionIsTheBuilds() throws IOException {
        String version = unrman("--version").exits(0).out().strip().replace("unrman ", "");
        assertThat(SAMPLE.resolve("../../pom.xml"))
                .content()
                .containsPattern("unrman-parent</artifactId>\\s*<version>" + version + "<");
    }

    private static String sha256(Path file) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    }
}
