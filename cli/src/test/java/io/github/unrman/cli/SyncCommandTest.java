package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.live.SimulatedOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code sync} says, and how it exits. The module iceberg tests the tables. */
class SyncCommandTest {
    @TempDir
    Path folder;

    @Test
    void tellsWhatItDid() throws IOException {
        Path lake = folder.resolve("lake");
        unrman("sync", SAMPLE, "--table", "sales.orders", "-o", lake)
                .exits(0, "Created SHOP1.SALES.ORDERS: 5,000 rows", "(0 unchanged)");
        assertThat(lake.resolve("SHOP1/SALES/ORDERS/metadata/version-hint.text"))
                .hasContent("1");
        Run again = unrman("sync", SAMPLE, "--schema", "SALES", "--tables", "ORD*RS", "-o", lake, "--json")
                .exits(0, "(1 unchanged): 5,000 rows");
        assertThat(again.json("tables", 0, "change").toString()).isEqualToIgnoringCase("unchanged");
    }

    @Test
    void tellsWhatItLeaves() {
        Path lake = folder.resolve("lake");
        unrman("sync", night(2, "APP.GONE", false), "--all", "-o", lake).exits(0);
        unrman("sync", night(1, "APP.GONE", false), "--all", "-o", lake).exits(3, "older than the lake");
        Path open = night(3, "APP.OPEN", true);
        unrman("sync", open, "--all", "-o", lake, "--quiet")
                .exits(5, "kept in the lake: APP.GONE", "Refused: APP.OPEN");
        unrman("sync", open, "--table", "APP.OPEN", "-o", lake).exits(4, "cannot be shown to be committed");
    }

    @Test
    void refusesWrongUsage() throws IOException {
        Path lake = folder.resolve("lake");
        unrman("sync", SAMPLE, "--all").exits(2, "-o WAREHOUSE");
        unrman("sync", SAMPLE, "-o", lake).exits(2, "--schema OWNER");
        unrman("sync", SAMPLE, "--all", "-o", lake, "--salvage").exits(2, "committed rows only");
        unrman("sync", SAMPLE, "--all", "-o", lake, "--timestamp-unit", "nanos").exits(2, "microseconds");
        unrman("sync", SAMPLE, "--all", "--catalog", "thrift://localhost").exits(2, "http://HOST");
        assertThat(lake).doesNotExist();
        unrman("sync", SAMPLE, "--all", "-o", Files.createFile(lake)).exits(2, "is a file");
    }

    @Test
    void followsARunningDatabase() throws Exception {
        try (SimulatedOracle live = new SimulatedOracle()) {
            live.table("APP.T", "ID NUMBER(10)", 50).insert(3, i -> new Object[] {i});
            Path password = Files.writeString(folder.resolve("password"), SimulatedOracle.PASSWORD);
            List<Object> sync = List.of(
                    "sync",
                    "--jdbc",
                    live.url(),
                    "--user",
                    SimulatedOracle.USER,
                    "--password-file",
                    password,
                    "-t",
                    "APP.T",
                    "-o",
                    folder.resolve("lake"));
            unrman(sync.toArray()).exits(2, "--cursor");
            unrman(Stream.concat(sync.stream(), Stream.of("--cursor", "id")).toArray())
                    .exits(0, "APP.T: 3 rows; 1 file written", "leaves ID as it is");
        }
    }

    private Path night(int day, String table, boolean locked) {
        Database database = new Database("ORCL").checkpoint(day * 5_000_000L, LocalDateTime.of(2026, 3, day, 23, 0));
        database.table(table, "ID NUMBER(10)").row(day).locked(row -> locked);
        return database.write(folder.resolve("night" + day)).folder();
    }
}
