package io.github.unrman.testdata;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** The reference corpus: bytes that Oracle wrote, kept outside this repository. */
public final class Corpus {
    private static final Path ROOT = Path.of(System.getProperty("unrman.corpus", "../shared"));
    private static final String ABSENCE = "no reference corpus at " + ROOT + "; set -Dunrman.corpus";

    private Corpus() {}

    /** Whether there is a corpus. Where it is required, its absence fails the calling test. */
    public static boolean isPresent() {
        if (Files.isDirectory(ROOT.resolve("real"))) {
            return true;
        }
        if (Boolean.getBoolean("unrman.corpus.required")) {
            throw new IllegalStateException(ABSENCE);
        }
        String list = System.getenv("UNRMAN_CORPUS_USERS");
        if (list != null) {
            noteCallers(Path.of(list));
        }
        return false;
    }

    /** Skips the calling test if there is no corpus. */
    public static void assumePresent() {
        Assumptions.assumeTrue(isPresent(), ABSENCE);
    }

    /** A file of the corpus. Without the corpus the calling test is skipped. */
    public static Path path(String name) {
        assumePresent();
        return ROOT.resolve(name);
    }

    public static byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lists the test class that is running, so that CI can run just such classes again with the corpus. */
    private static synchronized void noteCallers(Path list) {
        Class<?> test = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(
                                frame -> frame.getDeclaringClass().getNestHost())
                        .filter(type -> type.getName().matches("io\\.github\\.unrman\\..*Test"))
                        .reduce((inner, outer) -> outer))
                .orElseThrow(() ->
                        new IllegalStateException("only a *Test class may ask for the corpus, on its own thread"));
        String name = Modifier.isAbstract(test.getModifiers()) ? test.getPackageName() + ".*Test" : test.getName();
        try {
            Files.write(list, List.of(name.replace('.', '/')), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
