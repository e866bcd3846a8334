package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedoTest {
    @TempDir
    static Path folder;

    private static History history;
    private static Path backup;
    private static Path logFolder;
    private static List<ArchivedLog> logs;

    @BeforeAll
    static void simulate() {
        history = new Scenario(1).steps(150).run(folder);
        backup = folder.resolve("backup");
        logFolder = folder.resolve("logs");
        history.busyCopy(history.scnAt(0.05), history.scnAt(0.6)).undoFirst().writeTo(backup);
        logs = history.writeLogs(logFolder);
    }

    @Test
    void changesOfOraclesOwnLogAreLogMiners() throws IOException {
        Path output = folder.resolve("real.csv");
        Path log = Corpus.path("real/redo/23ai-archived-log.dbf");
        Run run = unrman(
                        "changes",
                        log,
                        "--object-id",
                        72726,
                        "--columns",
                        "ID NUMBER, NAME VARCHAR2(50)",
                        "-o",
                        output,
                        "--json")
                .exits(0, "1 change of object 72726", "from SCN 2266630 to 2267716");
        assertThat(run.json("scan", "rows")).isEqualTo(1);
        assertThat(run.json("scan", "fromScn")).isEqualTo(2266630);
        assertThat(run.json("scan", "scn")).isEqualTo(2267716);
        assertThat(Files.readAllLines(output))
                .containsExactly(
                        "_OP,_SCN,_COMMIT_SCN,_COMMIT_TIME,_XID,_ROWID,ID,NAME",
                        "INSERT,2267707,2267708,2026-03-07 01:44:40,10.12.572,AAARwWAAYAAAAAOAAA,1,hello world");
        assertThat(unrman("changes", log, "--object-id", 72726, "--columns", "ID NUMBER, NAME VARCHAR2(50)", "-o", "-")
                        .exits(0)
                        .out()
                        .lines())
                .containsExactlyElementsOf(Files.readAllLines(output));
        assertThat(unrman("inspect", log).exits(0).out())
                .contains("1 archived log of FREE", "SCN 2266630")
                .doesNotContain("Passed over");
    }

    @Test
    void historyListsTheBackupAndGivesAnAsOfThatWorks() throws IOException {
        String table = history.orders().name();
        String out = unrman("history", backup, logFolder, "-t", table, "--largest", 1)
                .exits(0, "The logs were read")
                .out();
        assertThat(out.lines()).allMatch(line -> line.length() <= 80);
        assertThat(out).contains("--until scn:", " inserted, ", "by APP");
        String asOf = out.replaceAll("(?s).*--as-of (\\S+).*", "$1");
        unrman("head", backup, logFolder, "-t", table, "--as-of", asOf).exits(0);
        assertThat(unrman("history", backup, logFolder, "-t", table, "--json")
                        .exits(0)
                        .out())
                .contains("\"TRANSACTION\"", "\"asOf\"");
    }

    @Test
    void aBusyTableIsRecoveredOnlyIfItsLogsAreThere() {
        String table = history.orders().name();
        Path output = folder.resolve("busy.parquet");
        unrman("export", backup, "-t", table, "-o", output).exits(4);
        unrman("export", backup, logs.get(3).path(), "-t", table, "-o", output)
                .exits(3, "Recovery from the archived logs stopped");
        assertThat(output).doesNotExist();
        unrman("export", backup, logFolder, "-t", table, "-o", output).exits(0, "Archived redo was applied up to SCN");
    }

    @Test
    void asOfTakesAnScnATimeOrLatest() throws IOException {
        long scn = history.lastScnOf(history.timeOf(history.scnAt(0.8)));
        for (Object moment : List.of(scn, history.timeOf(scn).toString().replace('T', ' '), " Latest ")) {
            long expected = moment.equals(" Latest ") ? history.lastScn() : scn;
            Run run = unrman(
                            "export",
                            backup,
                            logFolder,
                            "-t",
                            history.orders().name(),
                            "--as-of",
                            moment,
                            "-o",
                            folder.resolve("as-of.parquet"),
                            "--overwrite",
                            "--json")
                    .exits(0);
            // A time stands for any SCN up to the next record, as the logs do not date the SCNs between.
            long reached = ((Number) run.json("scan", "scn")).longValue();
            assertThat(reached)
                    .isBetween(expected, expected + (moment.toString().contains(":") ? 9 : 0));
            assertThat(history.orders().rowsAt(reached))
                    .isEqualTo(history.orders().rowsAt(expected));
            assertThat(run.json("scan", "rows"))
                    .isEqualTo(history.orders().rowsAt(expected).size());
        }
    }

    @Test
    void whatCannotBeReachedIsRefused() {
        String table = history.orders().name();
        unrman("head", backup, logFolder, "-t", table, "--as-of", history.lastScn() + 1)
                .exits(3, "can be reached is " + history.lastScn());
        unrman("head", backup, logFolder, "-t", table, "--as-of", history.scnAt(0.1))
                .exits(3, "redo only leads forward");
        unrman("head", backup, logFolder, "-t", table, "--as-of", "2999-01-01")
                .exits(3, "do not reach past 2999-01-01", "unrman inspect");
        unrman("head", backup, "-t", table, "--as-of", "2999-01-01").exits(3, "no archived log");
        unrman("head", backup, logFolder, "-t", table, "--as-of", "soon").exits(2, "neither an SCN nor a time");
        unrman("head", backup, logFolder, "-t", table, "--as-of", "latest", "--as-stored")
                .exits(2, "committed rows only");
        unrman("head", backup, logFolder, "--object-id", 1, "--columns", "A DATE", "--as-of", "latest")
                .exits(2, "dictionary");
        Path output = folder.resolve("refused.parquet");
        unrman("changes", backup, "-t", table, "-o", output).exits(3, "no archived log");
        unrman("changes", logFolder, "-t", table, "-o", output).exits(3, "no datafile");
        unrman(
                        "changes",
                        backup,
                        logFolder,
                        "-t",
                        table,
                        "-o",
                        output,
                        "--from",
                        history.lastScn(),
                        "--to",
                        history.scnAt(0.9))
                .exits(2, "after its end");
    }

    @Test
    void inspectShowsEachGap() {
        ArchivedLog lost = logs.get(1);
        assertThat(unrman(
                                "inspect",
                                logs.get(0).path(),
                                logs.get(2).path(),
                                logs.get(3).path())
                        .exits(0)
                        .out())
                .containsSubsequence(
                        "3 archived logs",
                        "to " + (lost.firstScn() - 1),
                        "Gap: the log of thread 1 sequence " + lost.sequence(),
                        "SCN " + lost.nextScn(),
                        "to " + history.lastScn());
    }
}
