package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchCommandTest {
    @TempDir
    Path folder;

    @Test
    void writesASchemaOnceUnlessToldToGoOn() throws IOException {
        unrman("export", SAMPLE, "--schema", "sales", "-o", folder).exits(0, "Wrote 4 tables", "committed as of SCN");
        assertThat(folder.resolve("SHOP1/SALES").toFile().list()).contains("ORDERS.parquet", "RETURNS.parquet");
        unrman("export", SAMPLE, "--all", "-o", folder).exits(2, "--resume", "--overwrite");
        assertThat(unrman("export", SAMPLE, "--all", "-o", folder, "--resume", "--json")
                        .exits(0)
                        .json("exported", 0, "rows"))
                .isEqualTo(5000);
    }

    @Test
    void anExternalTableIsNotedAndARefusedOneIsExit5(@TempDir Path source) {
        Database database = new Database("ORCL");
        database.table("S.GOOD", "ID NUMBER").row(1);
        database.table("S.OUTSIDE", "ID NUMBER").with(Trait.EXTERNAL);
        database.table("T.BAD", "D DATE").row("1500-01-01T00:00:00");
        database.write(source);
        unrman("export", source, "--schema", "S", "-o", folder, "--quiet").exits(0, "Left out: S.OUTSIDE is external");
        unrman("export", source, "--all", "-o", folder, "--overwrite", "--timestamp-unit", "nanos")
                .exits(5, "Refused: T.BAD: column D");
        assertThat(folder.resolve("S").toFile().list()).containsExactly("GOOD.parquet");
    }

    @Test
    void splitsOneTable() {
        unrman(
                        "export",
                        SAMPLE,
                        "-t",
                        "ORDERS",
                        "-o",
                        folder.resolve("o.parquet"),
                        "--max-file-size",
                        "20.5 KiB",
                        "--compression",
                        "none")
                .exits(0, "o.0001.parquet to ", "5,000 rows");
    }

    @Test
    void writesTextFormatsWithAHeaderInEachPart() {
        unrman("export", SAMPLE, "--all", "-o", folder, "--format", "csv", "--max-file-size", "100k")
                .exits(0);
        assertThat(folder.resolve("SHOP1/SALES/ORDERS.0002.csv")).content().startsWith("ORDER_ID,");
        unrman("export", SAMPLE, "--all", "-o", folder, "--format", "csv", "--max-file-size", "100k", "--resume")
                .exits(0);
        unrman(
                        "export",
                        SAMPLE,
                        "--all",
                        "-o",
                        folder,
                        "--format",
                        "csv",
                        "--max-file-size",
                        "100k",
                        "--resume",
                        "--no-header")
                .exits(2);
        unrman("export", SAMPLE, "--all", "-o", folder, "--format", "jsonl", "--overwrite")
                .exits(0);
        assertThat(folder.resolve("SHOP1/SALES/ORDERS.jsonl")).content().hasLineCount(5000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --all --table ORDERS        | only one of
            --all --schema SALES        | only one of
            --table ORDERS --resume     | go with --schema
            --all --select ID           | whole tables
            --all --max-file-size big   | is no size
            --all --max-file-size 0     | allow more
            """)
    void refusesWhatDoesNotGoTogether(String options, String message) {
        unrman((Object[]) ("export\n" + SAMPLE + "\n-o\n" + folder + "\n" + options.replace(' ', '\n')).split("\n", -1))
                .exits(2, message);
        assertThat(folder).isEmptyDirectory();
    }
}
