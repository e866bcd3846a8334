package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What every section works with: the sizes, the data, the programs and the report. */
final class Bench implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("unrman.root", "."));
    static final long USUAL_ROWS = 6_000_000;
    static final long FEWEST_ROWS = 6_000;

    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    final long rows;
    final int tries;
    final Pattern shapes;
    final Report report;
    final DataSets data;
    private final Path scratch;

    Bench(Path dataFolder, long rows, int tries, Pattern shapes, Report report) throws IOException {
        this.rows = rows;
        this.tries = tries;
        this.shapes = shapes;
        this.report = report;
        data = new DataSets(Files.createDirectories(dataFolder).toAbsolutePath());
        scratch = Files.createTempDirectory(dataFolder.toAbsolutePath(), "scratch");
    }

    /** A size that is this large when the main table has its usual rows. */
    long scaled(long usual) {
        return Math.max(1, Math.round((double) usual * rows / USUAL_ROWS));
    }

    Path scratch(String name) {
        return scratch.resolve(name);
    }

    Job job(Object... command) {
        return new Job(scratch).with(command);
    }

    /** Our launcher, with default options and an index cache that is empty at each start. */
    Job unrman(Object... arguments) {
        return job(ROOT.resolve("unrman"))
                .with(arguments)
                .setting("JAVA_HOME", System.getProperty("java.home"))
                .setting("JAVA_OPTS", "")
                .cachingIn(scratch("cold-cache"))
                .deletingFirst(scratch("cold-cache"));
    }

    Job export(Path source, String table, Path output) {
        return unrman("export", source, "--table", table, "-o", output).deletingFirst(output);
    }

    /** Reads a file as fast as one thread can. */
    Job read(Path file) {
        return job("dd", "if=" + file, "of=/dev/null", "bs=1048576");
    }

    Job java(Class<?> main, Object... arguments) {
        return job(JAVA, "-cp", System.getProperty("java.class.path"), main.getName())
                .with(arguments);
    }

    /** Runs the jobs in turn, so that a slow spell of the machine hits them alike, and gives each one's best. */
    List<Timing> race(int rounds, TimedWork... jobs) throws Exception {
        List<Timing> best = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < jobs.length; i++) {
                Timing timing = jobs[i].run();
                if (round == 0) {
                    best.add(timing);
                } else if (timing.seconds() < best.get(i).seconds()) {
                    best.set(i, timing);
                }
            }
        }
        return best;
    }

    Timing best(Job job) throws Exception {
        return race(tries, job).get(0);
    }

    @Override
    public void close() throws IOException {
        FileTrees.delete(scratch);
    }
}
