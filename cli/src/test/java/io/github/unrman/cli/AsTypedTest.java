package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The command line as people type it, and what they see. */
class AsTypedTest {
    @Test
    void helpAndVersionAreCommands() {
        assertThat(unrman("help", "inspect").out()).doesNotContain("--database", "--tag");
        assertThat(unrman("help").exits(0).out()).isEqualTo(unrman("--help").out());
        assertThat(unrman("help", "export").exits(0).out())
                .isEqualTo(unrman("export", "help").out())
                .contains("--lobs-to");
        assertThat(unrman("VERSION").exits(0).out()).isEqualTo(unrman("-V").out());
        assertThat(unrman("help", "changes").out()).contains("--before").doesNotContain("--salvage", "--as-of");
        unrman("exprot").exits(2, "there is no command exprot", "export?");
    }

    @Test
    void aSchemaIsTheOwnerOfATable() {
        String rows = unrman("export", SAMPLE, "-t", "SALES.STORES", "-o", "-")
                .exits(0)
                .out();
        assertThat(unrman("export", SAMPLE, "--schema", "sales", "-t", "stores", "-o", "-")
                        .out())
                .isEqualTo(rows);
        assertThat(unrman("export", SAMPLE, "--schema", "sales", "-t", "Sales.stores", "-o", "-")
                        .out())
                .isEqualTo(rows);
        unrman("describe", SAMPLE, "--schema", "hr", "-t", "stores").exits(2, "HR");
        unrman("head", SAMPLE, "--schema", "hr", "-t", "sales.stores").exits(2, "another owner");
    }

    @Test
    void tablesTakesAPattern() {
        String listed =
                unrman("tables", SAMPLE, "--tables", "ord*,%ORES").exits(0).out();
        assertThat(listed).contains("ORDERS", "STORES").doesNotContain("PRODUCTS");
        assertThat(unrman("tables", SAMPLE, "ord*,%ORES").out()).isEqualTo(listed);
        assertThat(unrman("tables", SAMPLE, "--schema", "sales", "-t", "ord*,%ORES")
                        .out())
                .isEqualTo(listed);
        unrman("tables", SAMPLE, "EMP*").exits(0, "No table fits EMP*");
        unrman("tables", SAMPLE, "/no/such/folder").exits(2, "no such file");
    }

    @Test
    void inspectShowsTheReleaseAndTheCharacterSet() {
        assertThat(unrman("inspect", SAMPLE).exits(0).out())
                .containsPattern("Oracle \\d\\d\\.\\d.*; character set AL32UTF8");
    }

    @Test
    void listingsFitEightyColumns() {
        assertThat(unrman("tables", SAMPLE).exits(0).out().lines()).allMatch(line -> line.length() <= 80);
        assertThat(unrman("head", SAMPLE, "-t", "ORDERS", "-n", 2)
                        .exits(0)
                        .out()
                        .lines())
                .contains("ROW 1", "ROW 2", "ORDER_ID    100002")
                .allMatch(line -> line.length() <= 80);
        assertThat(unrman("head", SAMPLE, "-t", "ORDERS", "--select", "ORDER_ID,QUANTITY")
                        .out()
                        .lines())
                .startsWith("ORDER_ID  QUANTITY");
    }

    @Test
    void aNumberThatIsADateIsRefusedOnlyWhereItMatters() {
        unrman("tables", SAMPLE, "--until", "20260101").exits(2, "--until 2026-01-01", "--until scn:20260101");
        unrman("tables", SAMPLE, "--until", "scn:20260101").exits(0);
        unrman("tables", SAMPLE, "--until", "20260401").exits(0);
    }

    @Test
    void aFailureIsJsonOnRequest() throws IOException {
        Run refused = unrman("head", SAMPLE, "--query", "SELECT rowid FROM orders", "--json")
                .exits(2, "Use --rowid to add it as a column.");
        assertThat(refused.json("error", "exit")).isEqualTo(2);
        assertThat(refused.json("error", "reason")).isEqualTo("INVALID_REQUEST");
        assertThat(refused.json("error", "remedies", 0, "option")).isEqualTo("--rowid");
        assertThat(unrman("tables", "--json", "--nothing").exits(2).json("error", "kind"))
                .isEqualTo("USAGE");
    }
}
