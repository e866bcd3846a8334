package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.internal.options.Option;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What outputs say of themselves, where they may go, and who may read them. */
class OutputsTest {
    @TempDir
    Path source;

    @TempDir
    Path folder;

    @BeforeEach
    void write() {
        Database database = new Database("ORCL");
        database.table("APP.T", "ID NUMBER(9), NOTE CLOB").rows(9, i -> new Object[] {i, "note " + i});
        database.table("APP.P", "ID NUMBER(9), N NUMBER").partition("P1").row(1, 2);
        database.write(source);
    }

    @Test
    void footerAndManifestTellWhatNarrowedTheTable() throws IOException {
        String sql = "SELECT id FROM app.t WHERE id < 4";
        try (OracleBackup backup = Reading.open(source)) {
            Path file = folder.resolve("t.parquet");
            ExportResult some = backup.table("APP.T")
                    .scan(new ScanOptions().query(Query.parse(sql)))
                    .export(file);
            assertThat(DuckDb.footer(file)).containsEntry("unrman.query", sql);
            backup.writeManifest(folder.resolve("m.json"), List.of(some));
            assertThat(Files.readString(folder.resolve("m.json"))).contains("\"query\" : \"" + sql + "\"");

            ScanOptions chosen = new ScanOptions()
                    .partitions(List.of("p1"))
                    .exclude(List.of("id"))
                    .columnTypes(List.of("N=double"))
                    .limit(5);
            backup.table("APP.P").scan(chosen).export(file);
            assertThat(DuckDb.footer(file))
                    .containsAllEntriesOf(Map.of(
                            "unrman.partitions",
                            "p1",
                            "unrman.exclude",
                            "id",
                            "unrman.column_types",
                            "N=double",
                            "unrman.limit",
                            "5"));

            assertThat(backup.table("APP.P").scan().export(file).scan().choices())
                    .isEmpty();
        }
    }

    private void manifestsOfLobs() {
        try (OracleBackup backup = Reading.open(source)) {
            ExportResult export = backup.table("APP.T")
                    .scan(new ScanOptions().lobsTo(folder.resolve("one")))
                    .export(folder.resolve("t.parquet"));
            backup.writeManifest(folder.resolve("m.json"), List.of(export));
            backup.export(
                    folder.resolve("lake"), new BatchOptions().scan(new ScanOptions().lobsTo(folder.resolve("many"))));
        }
    }

    @Test
    void manifestsHashTheFilesOfLobs() throws IOException {
        manifestsOfLobs();
        assertThat(Files.readString(folder.resolve("m.json")))
                .contains(Batches.files(folder.resolve("one")).values());
        assertThat(Batches.files(folder.resolve("many"))).hasSize(9);
        assertThat(Files.readString(folder.resolve("lake/manifest.json")))
                .contains(Batches.files(folder.resolve("many")).values());
    }

    @Test
    void manifestsHashNoFileThatWasThereBefore() throws IOException {
        String old = "2_NOTE/1-1-0/9-0.txt";
        for (String file : List.of("one/" + old, "one/mine.txt", "many/APP/T/" + old, "many/APP/T/mine.txt")) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.writeString(folder.resolve(file), "of last night");
        }
        for (int run = 0; run < 2; run++) {
            manifestsOfLobs();
            for (String manifest : List.of("m.json", "lake/manifest.json")) {
                String text = Files.readString(folder.resolve(manifest));
                assertThat(text).doesNotContain(old, "mine.txt");
                assertThat(text.lines().filter(line -> line.contains("2_NOTE/")))
                        .hasSize(9);
            }
        }
        assertThat(Batches.files(folder.resolve("one"))).containsKeys(old, "mine.txt");
        assertThat(Batches.files(folder.resolve("many/APP/T")))
                .containsKey("mine.txt")
                .doesNotContainKey(old);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "r--r-----"})
    void nothingIsMoreReadableThanASource(String mode) throws IOException {
        try (Stream<Path> files = Files.list(source)) {
            Files.setPosixFilePermissions(files.sorted().toList().get(0), PosixFilePermissions.fromString(mode));
        }
        Path replaced = Files.writeString(folder.resolve("t.csv"), "old");
        Files.setPosixFilePermissions(replaced, PosixFilePermissions.fromString("rw-rw-rw-"));
        try (OracleBackup backup = Reading.open(source)) {
            backup.table("APP.T").scan().export(replaced, Format.CSV);
            backup.restore(1, folder.resolve("system.dbf"));
            backup.export(
                    folder.resolve("lake"), new BatchOptions().scan(new ScanOptions().lobsTo(folder.resolve("lobs"))));
        }
        assertThat(Batches.files(folder)).hasSize(15);
        for (String file : Batches.files(folder).keySet()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(file))))
                    .as(file)
                    .matches("rw-[-" + mode.charAt(3) + "]-----");
        }
    }

    @Test
    void aUrlOrAnotherFormatsExtensionIsRefused() {
        try (OracleBackup backup = Reading.open(source)) {
            Scan scan = backup.table("APP.T").scan();
            assertRefused(USAGE, () -> scan.export(Path.of("gs://lake/x.parquet")))
                    .contains("gs://");
            assertRefused(USAGE, () -> backup.export(Path.of("gs://lake/x"), new BatchOptions()))
                    .contains("gs://");
            assertRefused(USAGE, () -> backup.table("APP.T").scan(new ScanOptions().lobsTo(Path.of("abfss://lobs"))))
                    .contains("abfss://");
            assertRefused(USAGE, () -> scan.export(folder.resolve("emp.XLSX"))).contains("xlsx");
            assertRefused(USAGE, () -> scan.export(folder.resolve("emp.parquet"), Format.CSV))
                    .contains("csv");
            assertThat(Path.of("gs:")).doesNotExist();
            assertThat(folder).isEmptyDirectory();
            assertThat(scan.export(folder.resolve("emp.json"), Format.JSON_LINES)
                            .scan()
                            .rows())
                    .isEqualTo(9);
            assertThat(scan.export(folder.resolve("emp.2026-03-01")).scan().rows())
                    .isEqualTo(9);
        }
    }

    @Test
    void anOptionHoldsWhetherOrNotItsResultIsKept() {
        try (OracleBackup backup = Reading.open(source)) {
            Table table = backup.table("APP.T");
            ScanOptions options = new ScanOptions();
            Scan earlier = table.scan(options);
            ScanOptions copy = options.copy();
            options.limit(2);
            assertThat(Reading.rows(table.scan(options))).hasSize(2);
            assertThat(Reading.rows(earlier)).hasSize(9);
            assertThat(Reading.rows(table.scan(copy))).hasSize(9);
        }
        ScanOptions shared = new ScanOptions();
        BatchOptions apart = new BatchOptions().scan(shared).copy();
        shared.rowId(true);
        assertThat(apart.options().isSet(Option.ROWID)).isFalse();
        OpenOptions recovering = new OpenOptions();
        recovering.asOf(PointInTime.LATEST);
        try (OracleBackup backup = Reading.open(source, recovering)) {
            assertThatThrownBy(backup::tables).hasMessageContaining("no archived log");
        }
    }
}
