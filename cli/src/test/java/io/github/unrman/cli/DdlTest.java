package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Definitions from describe and from a batch. */
class DdlTest {
    @TempDir
    Path folder;

    @Test
    void theSamplesScriptRunsOnAnotherDatabaseAndItsRulesHold() throws SQLException {
        String script = unrman("describe", SAMPLE, "--schema", "sales", "--ddl")
                .exits(0)
                .out();
        assertThat(unrman("describe", SAMPLE, "--all", "--ddl").exits(0).out())
                .isEqualTo(script)
                .doesNotContain("--");

        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:;MODE=Oracle");
                Statement sql = h2.createStatement()) {
            // H2's sequences have only 64 bits.
            sql.execute("CREATE SCHEMA SALES;" + script.replace("9".repeat(28), "999999"));
            sql.execute("INSERT INTO SALES.STORES (STORE_ID) VALUES (1)");
            String order = "INSERT INTO SALES.ORDERS (ORDER_ID, STORE_ID, QUANTITY) VALUES ";
            sql.execute(order + "(1, 1, 1)");
            assertThatThrownBy(() -> sql.execute(order + "(1, 1, 1)")).hasMessageContaining("primary key");
            assertThatThrownBy(() -> sql.execute(order + "(2, 9, 1)")).hasMessageContaining("ORDERS_STORE_FK");
            assertThatThrownBy(() -> sql.execute(order + "(2, 1, 0)")).hasMessageContaining("ORDERS_QUANTITY_CK");
        }
    }

    @Test
    void aTablesScriptServesAsItsColumnsWhereThereIsNoDictionary() throws IOException {
        String script =
                unrman("describe", SAMPLE, "-t", "stores", "--ddl").exits(0).out();
        Object id = unrman("tables", SAMPLE, "--json").json(3, "objectId");

        assertThat(script).contains("STORES_PK").doesNotContain("ORDERS");
        assertThat(unrman("head", SAMPLE, "--object-id", id, "--columns", "SET DEFINE OFF\n" + script)
                        .exits(0)
                        .out())
                .contains("Amsterdam");
        assertThat(unrman("describe", SAMPLE, "--object-id", id, "--columns", script, "--ddl")
                        .exits(0)
                        .out())
                .contains("CITY NVARCHAR2(30)");
    }

    @Test
    void aBatchHasTheScriptAndItsManifestTheKeys() throws IOException {
        unrman("export", SAMPLE, "--schema", "sales", "-o", folder).exits(0);

        assertThat(folder.resolve("schema.sql"))
                .hasContent(unrman("describe", SAMPLE, "--all", "--ddl").out());
        Object manifest = JSON.std.anyFrom(folder.resolve("manifest.json").toFile());
        assertThat(Run.at(manifest, "schema", "omissions")).isEqualTo(0);
        assertThat(Run.at(manifest, "tables", 0, "table")).isEqualTo("SHOP1.SALES.ORDERS");
        assertThat(Run.at(manifest, "tables", 0, "columnComments", "AMOUNT")).isEqualTo("Price times quantity");
        assertThat(Run.at(manifest, "tables", 0, "primaryKey", "columns")).isEqualTo(List.of("ORDER_ID"));
        assertThat(Run.at(manifest, "tables", 0, "foreignKeys", 0))
                .isEqualTo(Map.of(
                        "name",
                        "ORDERS_STORE_FK",
                        "columns",
                        List.of("STORE_ID"),
                        "parent",
                        "SHOP1.SALES.STORES",
                        "parentColumns",
                        List.of("STORE_ID"),
                        "onDelete",
                        "NO_ACTION",
                        "enforced",
                        true));
    }

    @Test
    void aBatchOfSomeTablesDefinesOnlyThoseAndReplacesNoScript() throws IOException {
        Path script = Files.writeString(folder.resolve("schema.sql"), "mine");
        unrman("export", SAMPLE, "--all", "--tables", "STORES", "-o", folder).exits(2, "schema.sql");
        assertThat(script).hasContent("mine");

        unrman("export", SAMPLE, "--all", "--tables", "STORES", "-o", folder, "--overwrite")
                .exits(0);
        assertThat(script).content().contains("SALES.STORES").doesNotContain("ORDER");
    }

    @Test
    void containersStayApartOmissionsAreCountedAndNoHashComesOut() {
        Database db = new Database("ORCL");
        db.pdb("A").table("APP.T", "ID");
        Container b = db.pdb("B");
        b.object("TOOLS.P").code("PROCEDURE p IS\n\tBEGIN NULL; END;");
        b.object("TOOLS.TOTALS").ofType(42);
        db.write(folder);

        assertThat(unrman("describe", folder, "--all", "--ddl")
                        .exits(0, "1 definition")
                        .out())
                .containsSubsequence(
                        "CONTAINER = A;",
                        "CREATE TABLE APP.T",
                        "CONTAINER = B;",
                        "-- Left out of TOOLS.TOTALS",
                        "\tBEGIN");
        assertThat(unrman("describe", folder, "--schema", "tools", "--ddl")
                        .exits(0)
                        .out())
                .doesNotContain("CONTAINER");
        assertThat(unrman("describe", folder, "--schema", "sys", "--ddl")
                        .exits(0)
                        .out())
                .contains("CREATE TABLE SYS.USER$")
                .doesNotContain(Container.PASSWORD_HASH);
    }

    @Test
    void wrongUsageSaysWhatToType() {
        unrman("describe", SAMPLE, "--schema", "sales").exits(2, "--ddl");
        unrman("describe", SAMPLE, "--schema", "sale", "--ddl").exits(2, "Did you mean SALES");
        unrman("describe", SAMPLE, "--all", "-t", "ORDERS", "--ddl").exits(2, "only one of");
    }
}
