package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.live.LocalPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample into a real PostgreSQL. */
class LoadCommandTest {
    private static LocalPostgres postgres;

    @TempDir
    Path folder;

    private String url;
    private Connection admin;
    private List<Object> command;

    @BeforeAll
    static void start() throws Exception {
        postgres = LocalPostgres.start("-c fsync=off");
    }

    @AfterAll
    static void stop() throws Exception {
        if (postgres != null) {
            postgres.close();
        }
    }

    @BeforeEach
    void connect() throws Exception {
        url = postgres.newDatabase();
        admin = postgres.connect(url);
        Path password = Files.writeString(folder.resolve("password"), postgres.password());
        command = List.of("load", SAMPLE, "--jdbc", url, "--user", LocalPostgres.USER, "--password-file", password);
    }

    @AfterEach
    void disconnect() throws SQLException {
        admin.close();
    }

    private Run load(Object... options) {
        return unrman(Stream.concat(command.stream(), Stream.of(options)).toArray());
    }

    private long count(String from) throws SQLException {
        try (Statement statement = admin.createStatement();
                ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + from)) {
            result.next();
            return result.getLong(1);
        }
    }

    @Test
    void aSchemaIsLoadedAndAWrongDeleteRepaired() throws Exception {
        assertThat(load("--schema", "sales", "--dry-run").exits(0, "Would load").out())
                .contains("CREATE TABLE \"sales\".\"orders\"");
        load("--schema", "sales").exits(0, "\"sales\".\"orders\" (new): 5,000 inserted");
        load("-t", "orders").exits(2, "--into", "--mode");
        Path delete = Files.writeString(
                folder.resolve("delete.sql"), "\uFEFFDELETE FROM sales.orders\r\nWHERE order_id <= 100100;\r\n");
        load("-t", "orders", "--mode", "Missing", "--key", "order_id", "--pre-sql", delete)
                .exits(0, ": 100 inserted");
        assertThat(count("sales.orders")).isEqualTo(5000);

        load("-t", "orders", "--mode", "overwrite").exits(2, "--overwrite");
        assertThat(load(
                                "--query",
                                "SELECT order_id, amount a FROM orders WHERE order_id < 100011",
                                "--into",
                                "few",
                                "--json")
                        .exits(0)
                        .json("tables", 0, "inserted"))
                .isEqualTo(10);
        assertThat(count("few WHERE a > 0")).isEqualTo(10);
    }

    @Test
    void noMessageRepeatsAPassword() {
        for (String secret : List.of("?password=tr0ub4dor", "?sslpassword=tr0ub4dor")) {
            assertThat(unrman("load", SAMPLE, "-t", "orders", "--jdbc", url + secret)
                            .exits(2)
                            .err())
                    .doesNotContain("tr0ub4dor");
        }
        assertThat(load("-t", "orders", "--password=tr0ub4dor").exits(2).err()).doesNotContain("tr0ub4dor");
    }

    @Test
    void aKillWithAllRowsSentLeavesNothing() throws Exception {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Path wait = Files.writeString(folder.resolve("wait.sql"), "SELECT pg_sleep(600)");
        Stream.concat(command.stream(), Stream.of("--schema", "sales", "--post-sql", wait))
                .forEach(word -> words.add(word.toString()));
        Process process = new ProcessBuilder(words).start();
        while (process.isAlive() && count("pg_stat_activity WHERE wait_event = 'PgSleep'") == 0) {
            Thread.sleep(20);
        }
        assertThat(process.isAlive()).isTrue();
        process.destroyForcibly().waitFor();
        count("(SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep') t");
        assertThat(count("pg_tables WHERE schemaname = 'sales'")).isZero();
    }
}
