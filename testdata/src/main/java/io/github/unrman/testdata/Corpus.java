package io.github.unrman.testdata;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The reference corpus: bytes that Oracle wrote, kept outside this repository. */
public final class Corpus {
    private Corpus() {}

    /** A file of the corpus. Without the corpus the calling test is skipped, or fails where it is required. */
    public static Path path(String name) {
        Path root = Path.of(System.getProperty("unrman.corpus", "../shared"));
        boolean present = Files.isDirectory(root.resolve("real"));
        String absence = "no reference corpus at " + root + "; set -Dunrman.corpus";
        if (!present && Boolean.getBoolean("unrman.corpus.required")) {
            throw new IllegalStateException(absence);
        }
        Assumptions.assumeTrue(present, absence);
        return root.resolve(name);
    }

    public static byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
