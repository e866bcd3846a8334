package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nights of a database, between which a table was dropped. */
class NightsTest {
    @TempDir
    static Path nights;

    private static WrittenDatabase monday;
    private static WrittenDatabase tuesday;

    @TempDir
    Path folder;

    @BeforeAll
    static void write() {
        monday = night("monday", 5_000_000, "APP.KEPT", "APP.OTHER", "APP.GONE");
        tuesday = night("tuesday", 6_000_000, "APP.KEPT", "APP.OTHER");
    }

    private static WrittenDatabase night(String name, long scn, String... tables) {
        Database database =
                new Database("ORCL").checkpoint(scn, LocalDateTime.of(2026, 3, (int) (scn / 1_000_000), 23, 0));
        for (String table : tables) {
            database.table(table, "ID NUMBER(9), NAME VARCHAR2(20)")
                    .in(database.tablespace("DATA"))
                    .row(scn, table);
        }
        if (tables.length == 2) {
            database.table("APP.SCRATCH", "ID NUMBER").with(Trait.TEMPORARY);
        }
        return database.write(nights.resolve(name));
    }

    @Test
    void aMissingTableIsNamedWithTheOlderBackupThatHoldsIt() {
        try (OracleBackup backup = Reading.open(nights)) {
            Refusal refusal = catchThrowableOfType(Refusal.class, () -> backup.table("app.gone"));
            assertThat(refusal.problem()).contains("2026-03-05 23:00");
            long scn = Long.parseLong(refusal.remedies().get(0).value());
            assertThat(Reading.rows(nights, "APP.GONE", Reading.options().untilScn(scn)))
                    .hasSize(1);
            assertRefused(USAGE, () -> backup.table("app.kepp"))
                    .contains("APP.KEPT")
                    .doesNotContain("holds it");
        }
    }

    @Test
    void overwritingRemovesTheFilesOfDroppedTablesAndNoOthers() throws IOException {
        Batches.export(nights.resolve("monday"), folder, new BatchOptions());
        Files.writeString(folder.resolve("APP/MINE.parquet"), "not listed");
        BatchResult result = Batches.export(
                nights.resolve("tuesday"), folder, new BatchOptions().tables(List.of("K*,S*")), Reading.options());
        assertThat(Batches.files(folder))
                .containsOnlyKeys(
                        "manifest.json", "schema.sql", "APP/KEPT.parquet", "APP/OTHER.parquet", "APP/MINE.parquet");
        assertThat(result.partial()).isFalse();
        assertThat(result.skipped()).singleElement().asString().contains("APP.SCRATCH is temporary");
    }

    @Test
    void underAnOlderDictionaryTheScnIsThatOfTheRows() {
        OpenOptions options = Reading.options()
                .dictionary(monday.paths().stream().map(Path::toString).toList());
        try (OracleBackup backup = Reading.open(withoutSystem(), options)) {
            assertThat(backup.table("APP.KEPT").scan().forEach(batch -> {}).scn())
                    .isEqualTo(6_000_000);
            assertThat(backup.export(folder, new BatchOptions().tables(List.of("KEPT")))
                            .exported()
                            .get(0)
                            .scn())
                    .isEqualTo(6_000_000);
        }
    }

    @Test
    void withNoDictionaryABatchWritesEverySegment() {
        try (OracleBackup backup = Reading.open(withoutSystem(), Reading.options())) {
            BatchResult result = backup.export(folder, new BatchOptions());
            assertThat(result.partial()).isFalse();
            assertThat(result.exported())
                    .allMatch(table -> table.files().get(0).toString().matches(".*object-\\d+.parquet"));
            assertThat(result.exported().stream()
                            .flatMap(table -> DuckDb.rows(table.files().get(0)).stream()))
                    .contains(List.of("6000000", "APP.KEPT"), List.of("6000000", "APP.OTHER"));
        }
    }

    private static List<Path> withoutSystem() {
        return tuesday.paths().stream()
                .filter(path ->
                        path.getFileName().toString().toLowerCase(Locale.ROOT).contains("data"))
                .toList();
    }
}
