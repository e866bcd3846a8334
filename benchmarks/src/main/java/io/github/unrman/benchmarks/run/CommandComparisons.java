package io.github.unrman.benchmarks.run;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Segment;
import io.github.unrman.SegmentInfo;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** The commands that do not export rows, scripts, and LOBs written as files, each against its nearest simpler job. */
final class CommandComparisons {
    private static final long LOBS = 4000;
    private static final int LOB_BYTES = 50_000;

    private static final int TABLES = 1000;
    private static final Recipe MANY_TABLES =
            Recipe.of(TABLES + " tables", (database, rows) -> BatchComparison.addTables(database, rows, TABLES));

    private CommandComparisons() {}

    static void run(Bench bench) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        Path piece = FileTrees.files(source).get(0);
        verify(bench, source, piece);
        restore(bench, source, piece);
        lobsToFiles(bench);
        scripts(bench);
        definitionsAndManifest(bench);
    }

    private static void verify(Bench bench, Path source, Path piece) throws Exception {
        Job read = bench.read(piece);
        read.run();
        List<Timing> best = bench.race(bench.tries, bench.unrman("verify", source), read);
        bench.report.times("verify", best.get(0), "dd from the page cache", best.get(1), Target.REPORTED);
    }

    private static void restore(Bench bench, Path source, Path piece) throws Exception {
        Path restored = bench.scratch("restored.dbf");
        Path copy = bench.scratch("copy");
        int datafile = largestSegment(source).datafile();
        List<Timing> best = bench.race(
                bench.tries,
                bench.unrman("restore", source, "--datafile", datafile, "-o", restored)
                        .deletingFirst(restored),
                bench.job("dd", "if=" + piece, "of=" + copy, "bs=1048576", "conv=fsync")
                        .deletingFirst(copy));
        Fingerprint.requireRows(largestSegment(restored).rows(), bench.rows);
        FileTrees.delete(restored);
        FileTrees.delete(copy);
        bench.report.times("restore", best.get(0), "dd copying the piece", best.get(1), Target.REPORTED);
    }

    private static SegmentInfo largestSegment(Path source) {
        try (OracleBackup backup = OracleBackup.open(List.of(source.toString()), new OpenOptions())) {
            return backup.segments().stream()
                    .map(Segment::info)
                    .max(Comparator.comparingLong(SegmentInfo::rows))
                    .orElseThrow();
        }
    }

    private static void scripts(Bench bench) throws Exception {
        long rows = bench.rows / 6;
        Path source = bench.data.backup(Recipe.MAIN, rows).source();
        Path folder = bench.scratch("scripts");
        List<String> formats = List.of("sql", "sqlldr", "csv");
        List<Timing> best = bench.race(
                bench.tries,
                formats.stream()
                        .map(format -> bench.unrman("export", source, "--all", "--no-source-hashes")
                                .with("--format", format, "-o", folder.resolve(format))
                                .deletingFirst(folder.resolve(format)))
                        .toArray(Job[]::new));
        for (int i = 0; i < 2; i++) {
            bench.unrman("verify", "--manifest", folder.resolve(formats.get(i)).resolve("manifest.json"))
                    .run();
            bench.report.times("--format " + formats.get(i), best.get(i), "CSV", best.get(2), Target.REPORTED);
        }
        FileTrees.delete(folder);
    }

    private static void definitionsAndManifest(Bench bench) throws Exception {
        Path source = bench.data.backup(MANY_TABLES, bench.rows / 6).source();
        Path batch = bench.scratch("batch");
        Job definitions = bench.unrman("describe", source, "--all", "--ddl").printingTo(bench.scratch("schema.sql"));
        List<Timing> best = bench.race(
                bench.tries,
                definitions,
                bench.unrman("tables", source),
                bench.unrman("export", source, "--all", "-o", batch).deletingFirst(batch),
                bench.unrman("verify", source, "--manifest", batch.resolve("manifest.json")));
        Fingerprint.requireRows(
                definitions.printed().stream()
                        .filter(line -> line.startsWith("CREATE TABLE"))
                        .count(),
                TABLES);
        FileTrees.delete(batch);
        bench.report.times("DDL of " + TABLES + " tables", best.get(0), "listing them", best.get(1), Target.REPORTED);
        bench.report.times("verify --manifest, with sources", best.get(3), "the export", best.get(2), Target.REPORTED);
    }

    private static void lobsToFiles(Bench bench) throws Exception {
        long lobs = bench.scaled(LOBS);
        Shape shape = Shape.columns("BLOBs for files", 1, "BLOB", LOB_BYTES, (index, random) -> {
            byte[] value = new byte[LOB_BYTES];
            random.nextBytes(value);
            return value;
        });
        Path source = bench.data.backup(shape.recipe(), lobs).source();
        Path folder = bench.scratch("lobs");
        List<Timing> best = bench.race(
                bench.tries,
                bench.export(source, BenchmarkTable.NAME, bench.scratch("paths.parquet"))
                        .with("--lobs-to", folder)
                        .deletingFirst(folder),
                bench.export(source, BenchmarkTable.NAME, bench.scratch("values.parquet")));
        Fingerprint.requireRows(FileTrees.size(FileTrees.files(folder)) / LOB_BYTES, lobs);
        FileTrees.delete(folder);
        bench.report.times(
                "--lobs-to, " + lobs + " BLOBs of 50 KB",
                best.get(0),
                "the BLOBs in Parquet",
                best.get(1),
                Target.REPORTED);
    }
}
