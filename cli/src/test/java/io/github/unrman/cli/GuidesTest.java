package io.github.unrman.cli;

import static io.github.unrman.cli.GuideBackups.ORDERS;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.live.SimulatedOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command of the guides, as it stands there. */
class GuidesTest {
    @TempDir
    Path root;

    @Test
    void everyGuideIsRunHere() throws IOException {
        try (Stream<Path> guides = Files.list(Path.of(System.getProperty("unrman.root"), "docs", "guides"))) {
            assertThat(guides).hasSize(4);
        }
    }

    @Test
    void threeCommandsRepairAWrongDelete() throws IOException, SQLException {
        History history = new GuideBackups(root).wrongDelete();
        TableModel orders = history.orders();
        Change last = orders.changes().get(orders.changes().size() - 1);
        List<TableModel.Row> before = orders.rowsAt(last.commitScn() - 1);
        int lost = before.size() - orders.rowsAt(history.lastScn()).size();
        assertThat(lost).isGreaterThan(20);

        Guide guide = new Guide("get-a-table-back", root);
        try (SimulatedOracle live = new SimulatedOracle()) {
            Path password = Files.writeString(root.resolve("password"), SimulatedOracle.PASSWORD);
            live.execute("CREATE SCHEMA APP");
            unrman(
                            "load",
                            root.resolve("backup"),
                            "-t",
                            "APP.ORDERS",
                            "--jdbc",
                            live.url(),
                            "--user",
                            SimulatedOracle.USER,
                            "--password-file",
                            password)
                    .exits(0);
            assertThat(rowsIn(live)).hasSize(before.size() - lost);
            guide.replace("jdbc:oracle:thin:@//db:1521/shop", live.url());
            guide.replace("dba", SimulatedOracle.USER, "--password-file", password);
            guide.replace("--driver");
            guide.replace("ojdbc17.jar");

            String listed = guide.next("history").out();
            guide.replace("scn:2267888", listed.replaceAll("(?s).* " + lost + " deleted.*?--as-of (\\S+).*", "$1"));
            guide.next("diff");
            assertThat(lines("lost.csv", "DELETE,")).isEqualTo(lost);
            guide.next("load");
            assertThat(rowsIn(live))
                    .containsExactlyInAnyOrderElementsOf(before.stream()
                            .map(row -> row.values().subList(0, 3).toString())
                            .toList());
        }
        guide.next("diff");
        assertThat(lines("undo.sql", "INSERT INTO")).isEqualTo(lost);
        assertThat(guide.next("describe").out()).contains("CREATE TABLE");
        guide.next("export").exits(0, before.size() + " rows");
        guide.next("export").exits(0, orders.rowsAt(history.scnAt(0.1)).size() + " rows");
        guide.next("diff");
        guide.next("export").exits(0, lost + " rows");
        guide.runRest();
    }

    @Test
    void exportEveryNight() throws IOException, InterruptedException {
        new GuideBackups(root).twoNights();
        Guide guide = new Guide("export-every-night", root);
        Files.writeString(
                Files.createDirectory(root.resolve("etc")).resolve("nightly.options"),
                guide.blocks("properties").get(0));

        guide.next("tables");
        guide.next("export").exits(0, rows(ORDERS + 2));
        assertThat(guide.next("export").err()).isEmpty();
        assertThat(root.resolve("lake/2026-03-03/manifest.json")).content().containsIgnoringCase("decimal(12,2)");
        guide.next("diff");
        assertThat(Files.readAllLines(root.resolve("orders-monday.csv")))
                .containsExactlyInAnyOrderElementsOf(
                        guide.blocks("text").get(1).lines().toList());
        guide.next("sync").exits(0, rows(ORDERS + 1));
        guide.runRest();

        String cron = guide.blocks("cron").get(0).strip().replace(" /", " " + root + "/");
        assertThat(unrman((Object[]) cron.replaceFirst(".* unrman ", "").split(" "))
                        .exits(0)
                        .err())
                .isEmpty();
        String python = System.getenv("UNRMAN_TEST_PYICEBERG");
        if (python != null) {
            String query = guide.blocks("python").get(0).replace("\"/lake", "\"" + root + "/lake");
            assertThat(Run.of(new ProcessBuilder(python, "-c", query)).exits(0).out())
                    .contains("2026-03-", "'ORDER_ID': 7,");
        }
    }

    @Test
    void examineADamagedBackup() throws IOException {
        long lost = new GuideBackups(root).damage();
        Guide guide = new Guide("examine-a-damaged-backup", root);

        guide.next("inspect");
        assertThat(guide.next("verify").out()).contains("Touched: SALES.ORDERS").doesNotContain("INVOICES");
        guide.next("export");
        guide.next("export");
        guide.next("export").exits(5, rows(ORDERS - lost));
        guide.next("export").exits(5, rows(ORDERS - lost + 1));
        guide.next("tables");
        guide.next("export").exits(0, rows(ORDERS));
        guide.replace("80001", guide.next("segments").out().replaceAll("(?s).*Object (\\d+), 5,000 rows.*", "$1"));
        guide.next("export").exits(0, rows(ORDERS));
        guide.next("export").exits(0, rows(ORDERS + 1));
        guide.runRest();
    }

    @Test
    void archiveADatabase() throws IOException {
        new GuideBackups(root).lastBackup();
        Guide guide = new Guide("archive-a-database", root);

        guide.next("verify");
        guide.next("tables");
        guide.next("export").exits(0, rows(ORDERS + 1));
        guide.runRest();

        Path moved = Files.move(root.resolve("archive"), root.resolve("moved"));
        assertThat(moved.resolve("lobs/SALES/INVOICES")).isNotEmptyDirectory();
        unrman("verify", "--manifest", moved.resolve("manifest.json")).exits(0);
        Files.delete(moved.resolve("SALES/ORDERS.parquet"));
        unrman("verify", "--manifest", moved.resolve("manifest.json")).exits(3);
    }

    private static String rows(long count) {
        return String.format(Locale.ROOT, " %,d rows", count);
    }

    private long lines(String file, String start) throws IOException {
        return Files.readAllLines(root.resolve(file)).stream()
                .filter(line -> line.startsWith(start))
                .count();
    }

    private static List<String> rowsIn(SimulatedOracle live) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = live.admin().createStatement();
                ResultSet row = statement.executeQuery("SELECT id, qty, note FROM app.orders")) {
            while (row.next()) {
                rows.add("[" + row.getString(1) + ", " + row.getString(2) + ", " + row.getString(3) + "]");
            }
        }
        return rows;
    }
}
