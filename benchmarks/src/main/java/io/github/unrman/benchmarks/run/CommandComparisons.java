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

/** The commands that do not export rows, and LOBs written as files, each against the least that it must do. */
final class CommandComparisons {
    private static final long LOBS = 4000;
    private static final int LOB_BYTES = 50_000;

    private CommandComparisons() {}

    static void run(Bench bench) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        Path piece = FileTrees.files(source).get(0);
        verify(bench, source, piece);
        restore(bench, source, piece);
        lobsToFiles(bench);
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
        int datafile;
        try (OracleBackup backup = OracleBackup.open(List.of(source.toString()), new OpenOptions())) {
            datafile = backup.segments().stream()
                    .map(Segment::info)
                    .max(Comparator.comparingLong(SegmentInfo::rows))
                    .orElseThrow()
                    .datafile();
        }
        List<Timing> best = bench.race(
                bench.tries,
                bench.unrman("restore", source, "--datafile", datafile, "-o", restored)
                        .deletingFirst(restored),
                bench.job("dd", "if=" + piece, "of=" + copy, "bs=1048576", "conv=fsync")
                        .deletingFirst(copy));
        bench.unrman("verify", restored).run();
        FileTrees.delete(restored);
        FileTrees.delete(copy);
        bench.report.times("restore", best.get(0), "dd copying the piece", best.get(1), Target.REPORTED);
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
