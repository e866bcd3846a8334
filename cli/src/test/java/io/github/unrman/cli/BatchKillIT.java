package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.io.File;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A batch in a process of its own, which is killed again and again. */
class BatchKillIT {
    private static final int TABLES = 60;
    private static final Path PROGRAM = Path.of(System.getProperty("unrman.root"), "cli/target/unrman/bin/unrman");

    @Test
    void resumesToTheFilesOfAnUninterruptedRun(@TempDir Path source, @TempDir Path whole, @TempDir Path killed)
            throws Exception {
        Database database = new Database("ORCL");
        for (int i = 0; i < TABLES; i++) {
            database.table("S.T" + i, BenchmarkTable.COLUMNS).rows(500, BenchmarkTable::row);
        }
        database.write(source);
        Run.unrman("export", source, "--all", "-o", whole).exits(0);

        Random random = new Random(7);
        File tables = killed.resolve("S").toFile();
        for (int kill = 0; kill < 3; kill++) {
            int enough = 10 * kill + 1 + random.nextInt(10);
            ProcessBuilder batch = new ProcessBuilder(
                    PROGRAM.toString(), "export", source.toString(), "--all", "--resume", "-o", killed.toString());
            batch.environment().put("JAVA_HOME", System.getProperty("java.home"));
            Process process = batch.start();
            while (process.isAlive() && !(tables.exists() && tables.list().length >= enough)) {
                Thread.sleep(1);
            }
            process.destroyForcibly().waitFor();
            assertThat(tables.list()).hasSizeGreaterThanOrEqualTo(enough);
        }

        Run.unrman("export", source, "--all", "--resume", "-o", killed).exits(0, TABLES + " tables");
        Run.of(new ProcessBuilder("diff", "-rq", whole.toString(), killed.toString()))
                .exits(0);
    }
}
