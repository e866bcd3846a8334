package io.github.unrman.benchmarks.run;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import io.github.unrman.testdata.fixture.SampleDatabase;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What a table costs from a backup that nobody has indexed. */
final class SeekComparisons {
    /** About 10 GB. */
    private static final long HAYSTACK_ROWS = 43_000_000;

    private static final long ROWS_BESIDE_ORDERS = 4_000_000;
    private static final String ORDERS = "SALES.ORDERS";
    private static final int CHUNK_BYTES = 256 << 10;

    private SeekComparisons() {}

    static void smallTableInHaystack(Bench bench) throws Exception {
        Haystack alone = new Haystack(bench, 0);
        Haystack tenth = new Haystack(bench, bench.scaled(HAYSTACK_ROWS / 10));
        Haystack large = new Haystack(bench, bench.scaled(HAYSTACK_ROWS));
        for (Haystack.Way way : Haystack.Way.values()) {
            List<Timing> best = race(
                    bench,
                    Haystack.SMALL,
                    Haystack.SMALL_ROWS,
                    large.backup(way),
                    alone.backup(way),
                    tenth.backup(way));
            String measure = "A 10 MB table in a large backup, no index, " + way.words;
            bench.report.times(measure, best.get(0), "the table alone", best.get(1), Target.timesAsMuch(5, 2));
            bench.report.times(
                    measure, best.get(0), "a tenth of the backup", best.get(2), Target.timesAsMuch(1.5, 1.1));
            List<Path> pieces = FileTrees.files(large.backup(way));
            bench.report.sizes(
                    "Bytes read for it, " + way.words,
                    bytesRead(pieces, bench.scratch("counted.parquet")),
                    "the backup",
                    FileTrees.size(pieces),
                    Target.timesAsMuch(0.05, 0.015));
        }
    }

    static void ordersBesideMainTable(Bench bench) throws Exception {
        orders(bench, "BASIC", Generate.plainest().with(Axis.CODEC, Codec.KGC));
        orders(
                bench,
                "one zlib stream, files not interleaved",
                Generate.plainest().with(Axis.CODEC, Codec.ZLIB).with(Axis.INTERLEAVED_FILES, 1));
    }

    static void firstExports(Bench bench) throws Exception {
        firstExport(bench, Recipe.MAIN, "plain");
        for (Codec codec : List.of(Codec.KGC, Codec.BZIP2, Codec.LZO)) {
            firstExport(bench, Recipe.MAIN.compressed(codec), codec.name());
        }
        for (Codec codec : List.of(Codec.ZLIB, Codec.ZSTD)) {
            Recipe.Packing chunks =
                    Recipe.pieces(layout -> layout.with(Axis.CODEC, codec).with(Axis.CHUNK_BYTES, CHUNK_BYTES));
            firstExport(bench, Recipe.MAIN.packed(codec + " chunks", chunks), codec + " in chunks");
            firstExport(bench, Recipe.MAIN.compressed(codec), codec + " in one stream");
        }
    }

    private static void orders(Bench bench, String kind, Layout layout) throws Exception {
        Path beside = sample(bench, kind, layout, bench.scaled(ROWS_BESIDE_ORDERS));
        List<Timing> best = race(bench, ORDERS, SampleDatabase.ORDERS, beside, sample(bench, kind, layout, 0));
        bench.report.times(
                ORDERS + " beside the main table, no index, " + kind,
                best.get(0),
                "the table alone",
                best.get(1),
                Target.timesAsMuch(3, 1.5));
    }

    private static Path sample(Bench bench, String kind, Layout layout, long rows) throws Exception {
        return bench.data.folder("sample, " + kind, rows, folder -> {
            Path datafiles = folder.resolve("datafiles");
            Database database = SampleDatabase.describe(rows);
            WrittenDatabase written = database.write(datafiles);
            Backup backup = Backup.of(layout);
            for (Container container : database.containers()) {
                backup.datafiles(written.paths(container));
            }
            backup.withAutobackup().writeTo(folder);
            FileTrees.delete(datafiles);
        });
    }

    private static void firstExport(Bench bench, Recipe recipe, String kind) throws Exception {
        DataSets.Stored backup = bench.data.backup(recipe, bench.rows);
        Path firstFile = bench.scratch("first.parquet");
        Path secondFile = bench.scratch("second.parquet");
        Job second =
                bench.export(backup.source(), BenchmarkTable.NAME, secondFile).cachingIn(backup.warmCache());
        second.run();
        List<Timing> best =
                bench.race(bench.tries, bench.export(backup.source(), BenchmarkTable.NAME, firstFile), second);
        Fingerprint.of(firstFile).requireRows(bench.rows).requireSameAs(Fingerprint.of(secondFile));
        bench.report.times(
                "First export of the main table, " + kind,
                best.get(0),
                "its second",
                best.get(1),
                Target.timesAsMuch(1.15, 1));
    }

    /** Exports one table from each backup in turn, and checks that all give the same rows. */
    private static List<Timing> race(Bench bench, String table, long rows, Path... backups) throws Exception {
        TimedWork[] jobs = new TimedWork[backups.length];
        Arrays.setAll(jobs, i -> bench.export(backups[i], table, bench.scratch(i + ".parquet")));
        List<Timing> best = bench.race(bench.tries, jobs);
        for (int i = 1; i < backups.length; i++) {
            Fingerprint.of(bench.scratch(i + ".parquet"))
                    .requireRows(rows)
                    .requireSameAs(Fingerprint.of(bench.scratch("0.parquet")));
        }
        return best;
    }

    /** The same export through the library, from sources that count. */
    private static long bytesRead(List<Path> pieces, Path output) throws IOException {
        AtomicLong bytes = new AtomicLong();
        List<Source> sources = new ArrayList<>();
        for (Path piece : pieces) {
            sources.add(new CountingSource(piece, Files.size(piece), bytes));
        }
        FileTrees.delete(output);
        try (OracleBackup backup = OracleBackup.of(sources, new OpenOptions().cacheFolder(null))) {
            backup.table(Haystack.SMALL).scan().export(output);
        }
        return bytes.get();
    }

    private record CountingSource(Path path, long size, AtomicLong bytes) implements Source {
        @Override
        public String name() {
            return path.toString();
        }

        @Override
        public String identity() {
            return name();
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            bytes.addAndGet(length);
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
                file.seek(position);
                file.readFully(into, offset, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
