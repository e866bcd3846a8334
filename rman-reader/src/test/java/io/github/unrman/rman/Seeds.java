package io.github.unrman.rman;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs a check on a few seeds, or on as many as {@code -Dunrman.seeds} says. */
final class Seeds {
    interface Check {
        void run(long seed, Path folder) throws Exception;
    }

    private Seeds() {}

    static void each(int usual, Path folder, Check check) throws IOException {
        each(usual, List.of(), folder, check);
    }

    /** Also runs seeds that draw a rare layout. */
    static void each(int usual, List<Integer> rare, Path folder, Check check) throws IOException {
        List<String> failures = new ArrayList<>();
        Throwable first = null;
        long start = Long.getLong("unrman.firstSeed", 0);
        LongStream seeds = LongStream.concat(
                LongStream.range(start, start + Integer.getInteger("unrman.seeds", usual)),
                rare.stream().mapToLong(seed -> seed));
        for (long seed : seeds.distinct().toArray()) {
            Path own = Files.createDirectories(folder.resolve("seed" + seed));
            try {
                check.run(seed, own);
            } catch (Exception | AssertionError e) {
                first = first == null ? e : first;
                String text = e.toString().replace(own + "/", "").replaceAll("\\s+", " ");
                failures.add("seed " + seed + ": " + text.substring(0, Math.min(text.length(), 400)));
            }
            try (Stream<Path> files = Files.walk(own)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
        if (first != null) {
            throw new AssertionError(failures.size() + " seeds failed:\n" + String.join("\n", failures), first);
        }
    }

    @SafeVarargs
    static <T> T pick(long seed, T... choices) {
        return choices[(int) (seed % choices.length)];
    }
}
