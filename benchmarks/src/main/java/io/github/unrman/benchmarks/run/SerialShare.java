package io.github.unrman.benchmarks.run;

import io.github.unrman.Format;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The part of an export's CPU time that more cores cannot share: that of the calling thread, which opens, plans and
 * appends, of the threads that hand its bytes to the disk, and of the workers under locks. The JVM is warm, as it is for nearly all of a large export.
 */
final class SerialShare {
    private static final double MOST = 0.03;

    private SerialShare() {}

    static void run(Bench bench) throws Exception {
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        Path output = bench.scratch("serial.parquet");
        double serial = 0;
        double all = 0;
        // Only the last try counts. The compilers' time in the others would pass for shared work.
        for (int i = 0; i < 2 + bench.tries; i++) {
            long before = appendingNanos();
            all = Timing.of(() -> export(source, output, bench.rows)).cpuSeconds();
            serial = (double) (appendingNanos() - before) / 1e9;
            Files.delete(output);
        }
        // Sampling slows the export, so it has a try of its own.
        double locked = LockSampler.shareUnderLocks(() -> export(source, output, bench.rows));
        Files.delete(output);
        bench.report.serialShare(serial + locked * (all - serial), all, MOST);
    }

    private static long appendingNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return threads.getCurrentThreadCpuTime()
                + Stream.of(threads.dumpAllThreads(false, false, 0))
                        .filter(thread -> thread.getThreadName().equals("unrman-disk"))
                        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
                        .sum();
    }

    private static long export(Path source, Path output, long rows) {
        try (OracleBackup backup = OracleBackup.open(
                List.of(source.toString()), new OpenOptions().cacheFolder(null).threads(2))) {
            long exported = backup.table(BenchmarkTable.NAME)
                    .scan()
                    .export(output, Format.PARQUET)
                    .scan()
                    .rows();
            Fingerprint.requireRows(exported, rows);
            return exported;
        }
    }
}
