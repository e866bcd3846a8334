package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.cli.terminal.Screen;
import io.github.unrman.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryAndFormatsTest {
    private static final String TWO =
            "select order_id id, order_id again from sales.orders where order_id in (100002, 100003);";

    @TempDir
    Path folder;

    @Test
    void rowsGoToStandardOutput() {
        assertThat(unrman("export", SAMPLE, "--query", TWO, "-o", "-")
                        .exits(0, "2 rows of SHOP1.SALES.ORDERS")
                        .out())
                .isEqualTo("ID,AGAIN\n100002,100002\n100003,100003\n");
        assertThat(unrman("export", SAMPLE, "--query", TWO, "-o", "-", "--no-header", "--delimiter", "TAB")
                        .exits(0)
                        .out())
                .isEqualTo("100002\t100002\n100003\t100003\n");
        assertThat(unrman("export", SAMPLE, "--query", TWO, "-o", "-", "--format", "parquet")
                        .exits(0)
                        .out())
                .startsWith("PAR1")
                .endsWith("PAR1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a.CSV | ID,AGAIN", "a.tsv | ID\tAGAIN", "a.jsonl | {\"ID\":100002,", "a.bin | PAR1"})
    void theExtensionChoosesTheFormat(String name, String start) throws IOException {
        unrman("export", SAMPLE, "--query", TWO, "-o", folder.resolve(name)).exits(0);
        assertThat(Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1))
                .startsWith(start);
    }

    @Test
    void headTakesAQuery() throws IOException {
        assertThat(unrman("head", SAMPLE, "--query", TWO, "-n", 1, "--json")
                        .exits(0)
                        .json("rows"))
                .isEqualTo(List.of(List.of("100002", "100002")));
    }

    @Test
    void optionsThatWouldBeIgnoredAreRefused() {
        unrman("export", SAMPLE, "--query", TWO, "-t", "ORDERS", "-o", "-").exits(2, "--query names its table");
        unrman("export", SAMPLE, "--query", TWO, "--select", "ID", "-o", "-").exits(2, "--select");
        unrman("export", SAMPLE, "--query", TWO, "--json", "-o", "-").exits(2, "--format jsonl");
        unrman("export", SAMPLE, "--query", TWO, "--delimiter", "\"", "-o", "-").exits(2, "delimiter");
        unrman("export", SAMPLE, "--query", TWO, "--compression", "gzip", "-o", "-")
                .exits(2, "for Parquet");
        unrman("export", SAMPLE, "--query", TWO, "--no-header", "-o", folder.resolve("a.parquet"))
                .exits(2, "for CSV");
        unrman("export", SAMPLE, "--query", TWO, "-o", folder.resolve("a.csv.gz"))
                .exits(2, "--format");
    }

    @Test
    void aClosedPipeEndsItSilently() {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new Terminal(closed, err, Screen.NONE), "export", SAMPLE.toString(), "-t", "ORDERS", "-o", "-"))
                .isEqualTo(1);
        assertThat(err.size()).isZero();
    }

    @Test
    void rowsCannotSteerAWatchedTerminal() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(out, OutputStream.nullOutputStream(), new Screen(true, false, false, () -> 80));
        terminal.data().write("é\u001b[2J\n".getBytes(StandardCharsets.UTF_8));
        terminal.flush();
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualToIgnoringNewLines("é\\u001b[2J");
    }
}
