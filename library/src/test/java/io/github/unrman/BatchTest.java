package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.value.Stored;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTest {
    private static final int TABLES = 24;
    private static final int ROWS = 2500;

    @TempDir
    static Path shared;

    private static Path source;
    private static Map<String, String> uninterrupted;

    @TempDir
    Path folder;

    /** Several splits' worth of tables, of which one is refused in the dictionary and one in its last row. */
    @BeforeAll
    static void write() throws IOException {
        Database database = new Database("SHOP");
        var data = database.tablespace("DATA").addFile();
        for (int i = 0; i < TABLES; i++) {
            long first = (long) i * ROWS;
            database.table("S.T" + i, Shop.COLUMNS)
                    .in(data)
                    .rows(ROWS, row -> Shop.item(first + row))
                    .migrated(row -> row % 500 == 7);
        }
        database.table("S.BIG", BenchmarkTable.COLUMNS).in(data).rows(25_000, BenchmarkTable::row);
        var cluster = database.cluster("S.C", "ID NUMBER");
        database.table("S.C1", "ID NUMBER, A NUMBER").inCluster(cluster, "ID").row(1, 10);
        database.table("S.C2", "ID NUMBER, B NUMBER").inCluster(cluster, "ID").row(1, 20);
        database.table("S.DOCS", "ID NUMBER, DOC CLOB").row(1, "long ".repeat(5000));
        database.table("S.EMPTY", "ID NUMBER").deferred();
        database.table("S.OUTSIDE", "ID NUMBER").with(Trait.EXTERNAL);
        database.table("S.BAD", "ID NUMBER(5)")
                .in(data)
                .rows(9000, row -> new Object[] {row})
                .row(Stored.hex("C1FF"));
        source = shared.resolve("backup");
        Backup.of(Layout.uncompressed(3))
                .datafiles(database.write(shared.resolve("db")).paths())
                .writeTo(Files.createDirectory(source));
        Batches.export(source, shared.resolve("out"), batch(), Batches.options().threads(1));
        uninterrupted = Batches.files(shared.resolve("out"));
    }

    private static BatchOptions batch() {
        return new BatchOptions().maxFileBytes(600_000);
    }

    @Test
    void eachTableGetsItsOwnRowsOrItsReason() throws IOException {
        BatchResult result =
                Batches.export(source, folder, batch(), Batches.options().threads(3));
        assertThat(Batches.files(folder))
                .isEqualTo(uninterrupted)
                .doesNotContainKeys("S/BAD.parquet", "S/OUTSIDE.parquet");
        for (int i = 0; i < TABLES; i += 5) {
            long first = (long) i * ROWS;
            assertThat(Reading.sorted(DuckDb.rows(folder.resolve("S/T" + i + ".parquet"))))
                    .isEqualTo(Reading.sorted(Reading.expected(ROWS, row -> Shop.item(first + row))));
        }
        assertThat(DuckDb.rows(folder.resolve("S/C2.parquet"))).containsExactly(List.of("1", "20"));
        assertThat(DuckDb.schema(folder.resolve("S/EMPTY.parquet"))).hasSize(1);
        assertThat(result.exported()).hasSize(TABLES + 5);
        assertThat(result.refused()).extracting(BatchResult.Refused::table).containsExactly("S.BAD");
        assertThat(result.skipped()).singleElement().asString().startsWith("S.OUTSIDE is external");
        assertThat(DuckDb.query(
                                "SELECT refused[1].reason, len(outputs), sources[1].sha256 FROM read_json($file)",
                                result.manifest())
                        .get(0))
                .satisfies(row -> assertThat(row.get(0)).contains("column ID, ROWID"))
                .satisfies(row -> assertThat(row.get(1)).isEqualTo(Integer.toString(uninterrupted.size() - 2)))
                .satisfies(row -> assertThat(Batches.files(source)).containsValue(row.get(2)));
    }

    @Test
    void onePassReadsEachBlockAboutOnce() throws IOException {
        List<WatchedSource> pieces = new ArrayList<>();
        for (String name : Batches.files(source).keySet()) {
            pieces.add(new WatchedSource(source.resolve(name)));
        }
        try (OracleBackup backup = OracleBackup.of(List.copyOf(pieces), Batches.options())) {
            backup.tables();
            long before = pieces.stream().mapToLong(WatchedSource::bytesRead).sum();
            backup.export(folder, new BatchOptions().hashSources(false));
            assertThat(pieces.stream().mapToLong(WatchedSource::bytesRead).sum() - before)
                    .isLessThan(pieces.stream().mapToLong(Source::size).sum() * 5 / 4);
        }
    }

    /** A copy of the folder while the batch stands still is what a kill would leave. */
    @Test
    void resumingAfterAKillGivesTheSameFiles() throws IOException {
        List<Path> killed = new ArrayList<>();
        Path live = folder.resolve("live");
        Batches.export(source, live, batch(), Batches.options().threads(1).progress(new Progress() {
            @Override
            public void advance(long bytes) {
                if (Files.exists(live) && bytes > 1 << 20) {
                    killed.add(copy(live, folder.resolve("killed" + killed.size())));
                }
            }
        }));
        assertThat(Batches.files(killed.get(killed.size() - 2)).keySet())
                .anyMatch(name -> name.endsWith(".parquet"))
                .anyMatch(name -> name.endsWith(".tmp"));
        for (long seed : Reading.seeds(5).toArray()) {
            Random random = new Random(seed * 7919);
            Path resumed = copy(killed.get((int) seed % killed.size()), folder.resolve("resumed" + seed));
            try (RandomAccessFile journal =
                    new RandomAccessFile(resumed.resolve(".unrman-journal").toFile(), "rw")) {
                journal.setLength(random.nextLong(journal.length() + 1));
            }
            Batches.export(
                    source, resumed, batch().resume(true), Batches.options().threads(1 + random.nextInt(3)));
            assertThat(Batches.files(resumed)).as("seed %d", seed).isEqualTo(uninterrupted);
        }
        Reading.assertRefused(Refusal.Kind.USAGE, () -> Batches.export(source, killed.get(0), batch()))
                .contains("BatchOptions.resume");
        Reading.assertRefused(
                        Refusal.Kind.USAGE,
                        () -> Batches.export(
                                source,
                                killed.get(0),
                                batch().resume(true),
                                Batches.options().asStored(true)))
                .contains("other sources or options");
    }

    @Test
    void resumingKeepsIntactFilesAndReplacesChangedOnes() throws IOException {
        Path finished = copy(shared.resolve("out"), folder.resolve("finished"));
        Files.setLastModifiedTime(finished.resolve("S/T1.parquet"), java.nio.file.attribute.FileTime.fromMillis(0));
        Files.writeString(finished.resolve("S/T2.parquet"), "changed");
        Files.delete(finished.resolve("S/BIG.0002.parquet"));
        Batches.export(source, finished, batch().resume(true));
        assertThat(Batches.files(finished)).isEqualTo(uninterrupted);
        assertThat(Files.getLastModifiedTime(finished.resolve("S/T1.parquet")).toMillis())
                .isZero();
        Reading.assertRefused(
                        Refusal.Kind.USAGE, () -> Batches.export(shared.resolve("db"), finished, batch().resume(true)))
                .contains("other sources or options");
    }

    @Test
    void aBatchBelowItsSourceCanBeResumedWithItsLobs() throws IOException {
        Path backup = copy(source, folder.resolve("backup"));
        BatchOptions batch =
                new BatchOptions().tables(List.of("DOCS,C1")).scan(new ScanOptions().lobsTo(backup.resolve("lobs")));
        Batches.export(backup, backup.resolve("out"), batch);
        Map<String, String> first = Batches.files(backup);
        Files.delete(backup.resolve("out/S/DOCS.parquet"));
        Batches.export(backup, backup.resolve("out"), batch.copy().resume(true));
        assertThat(Batches.files(backup)).isEqualTo(first);
        String path = DuckDb.rows(backup.resolve("out/S/DOCS.parquet")).get(0).get(1);
        assertThat(backup.resolve("lobs/S/DOCS").resolve(path)).hasContent("long ".repeat(5000));
    }

    @Test
    void aSplitTableStaysBelowTheLimitAndLeavesNoStaleParts() throws IOException {
        Path file = folder.resolve("big.parquet");
        try (OracleBackup backup = Reading.open(source)) {
            Scan scan = backup.table("S.BIG").scan();
            List<ExportResult> parts = scan.export(file, Format.PARQUET, 300_000);
            assertThat(parts).hasSizeGreaterThan(3).allMatch(part -> part.bytes() <= 300_000);
            assertThat(DuckDb.rows(parts.get(1).file()))
                    .hasSize((int) parts.get(1).scan().rows());
            assertThat(DuckDb.query("SELECT count(*), count(DISTINCT id) FROM $file", folder.resolve("big.*.parquet")))
                    .containsExactly(List.of("25000", "25000"));
            scan.export(file, Format.PARQUET, 1L << 30);
        }
        assertThat(Batches.files(folder)).containsOnlyKeys("big.parquet");
    }

    private static Path copy(Path from, Path to) {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
            return to;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
