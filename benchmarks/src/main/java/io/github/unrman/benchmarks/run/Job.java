package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** A process to be timed, any number of times. */
final class Job implements TimedWork {
    /** The shell's {@code times} is the portable way to learn a child's CPU time. */
    private static final String TIMED = "\"$@\"; code=$?; times >\"$0\"; exit $code";

    private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(\\d+)m([\\d.,]+)s");

    private final Path scratch;
    private final Path times;
    private final Path errors;
    private final ProcessBuilder process;
    private final List<Path> stale = new ArrayList<>();
    private final List<Path> uncached = new ArrayList<>();
    private Path output;
    private int expectedExit;

    Job(Path scratch) {
        this.scratch = scratch;
        times = scratch.resolve("times");
        errors = scratch.resolve("stderr");
        output = scratch.resolve("stdout");
        process = new ProcessBuilder("sh", "-c", TIMED, times.toString());
    }

    Job with(Object... arguments) {
        for (Object argument : arguments) {
            process.command().add(argument.toString());
        }
        return this;
    }

    Job setting(String variable, String value) {
        process.environment().put(variable, value);
        return this;
    }

    Job inSmallHeap() {
        return setting("JAVA_OPTS", "-Xmx512m");
    }

    Job cachingIn(Path folder) {
        return setting("XDG_CACHE_HOME", folder.toString());
    }

    /** Deletes this before each run, untimed. */
    Job deletingFirst(Path path) {
        stale.add(path);
        return this;
    }

    /** Drops these files from the page cache before each run, untimed. */
    Job fromDisk(List<Path> files) {
        uncached.addAll(files);
        return this;
    }

    Job exitingWith(int code) {
        expectedExit = code;
        return this;
    }

    Job printingTo(Path file) {
        output = file;
        return this;
    }

    /** Starts a peer that stays, to time a try whenever it is asked. */
    Resident start() throws IOException {
        return new Resident(
                process.redirectError(ProcessBuilder.Redirect.INHERIT).start());
    }

    @Override
    public Timing run() throws Exception {
        for (Path path : stale) {
            FileTrees.delete(path);
        }
        for (Path file : uncached) {
            // GNU dd's way to ask for it.
            new Job(scratch)
                    .with("dd", "if=" + file, "iflag=nocache", "count=0")
                    .run();
        }
        process.redirectOutput(output.toFile()).redirectError(errors.toFile());
        long start = System.nanoTime();
        int exit = process.start().waitFor();
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        if (exit != expectedExit) {
            throw new IOException(
                    "exit " + exit + ": " + Files.readString(errors).strip());
        }
        return new Timing(seconds, cpuSeconds());
    }

    /** For a peer that times only part of its work, and prints a line for each try. */
    Timing bestByItsOwnClock() throws Exception {
        run();
        return printed().stream()
                .map(Timing::ofLine)
                .min(Comparator.comparingDouble(Timing::seconds))
                .orElseThrow();
    }

    List<String> printed() throws IOException {
        return Files.readAllLines(output);
    }

    private double cpuSeconds() throws IOException {
        return MINUTES_AND_SECONDS
                .matcher(Files.readString(times))
                .results()
                .mapToDouble(time -> 60 * Double.parseDouble(time.group(1))
                        + Double.parseDouble(time.group(2).replace(',', '.')))
                .sum();
    }
}
