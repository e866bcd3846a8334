package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.BatchOptions;
import io.github.unrman.OracleBackup;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sync in a process of its own, which is killed among its data files and among its commits. */
class KilledSyncTest {
    private static final int TABLES = 24;

    public static void main(String[] sourceAndLake) {
        sync(Path.of(sourceAndLake[0]), Path.of(sourceAndLake[1]));
    }

    @Test
    void eachTableIsLeftAtOneNightOrTheOther(@TempDir Path folder) throws Exception {
        Nights nights = new Nights(folder);
        List<Path> backups = List.of(night(nights, "first"), night(nights, "other"));
        List<List<String>> rows = backups.stream().map(KilledSyncTest::export).toList();
        Path lake = folder.resolve("lake");
        sync(backups.get(0), lake);

        Random random = new Random(1);
        Set<Integer> seen = new HashSet<>();
        for (String written : List.of(".parquet", ".avro", ".metadata.json")) {
            long enough = count(lake.toFile(), written) + 1 + random.nextInt(TABLES / 4);
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            KilledSyncTest.class.getName(),
                            backups.get(1).toString(),
                            lake.toString())
                    .start();
            while (process.isAlive() && count(lake.toFile(), written) < enough) {
                Thread.sleep(1);
            }
            process.destroyForcibly().waitFor();
            tables(lake).forEach(table -> seen.add(rows.indexOf(Lakes.rows(table))));
        }
        assertThat(seen).containsOnly(0, 1);

        sync(backups.get(1), lake);
        assertThat(tables(lake)).allSatisfy(table -> {
            assertThat(Lakes.rows(table)).isEqualTo(rows.get(1));
            assertThat(table.snapshots()).hasSize(2);
        });
    }

    private static Path night(Nights nights, String name) {
        return nights.next(database -> IntStream.range(0, TABLES)
                .forEach(table -> database.table("APP.T" + table, "ID NUMBER(10), NAME VARCHAR2(80)")
                        .rows(50, i -> new Object[] {i, name})));
    }

    private static void sync(Path source, Path lake) {
        try (OracleBackup backup = Lakes.open(source)) {
            backup.sync(new BatchOptions(), Lakes.in(lake));
        }
    }

    private static List<String> export(Path source) {
        try (OracleBackup backup = Lakes.open(source)) {
            return Lakes.rows(backup.table("APP.T0").scan());
        }
    }

    private static Stream<Table> tables(Path lake) {
        return IntStream.range(0, TABLES).mapToObj(table -> Lakes.table(lake.resolve("APP/T" + table)));
    }

    /** Files.walk would fail on a name that is renamed meanwhile. */
    private static long count(File file, String ending) {
        return (file.getName().endsWith(ending) ? 1 : 0)
                + Stream.of(Objects.requireNonNullElse(file.listFiles(), new File[0]))
                        .mapToLong(each -> count(each, ending))
                        .sum();
    }
}
