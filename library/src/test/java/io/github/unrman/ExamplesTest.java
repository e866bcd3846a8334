package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the manual's Java examples as they stand, and runs them on the sample. */
class ExamplesTest {
    private static final Path ROOT = Path.of(System.getProperty("unrman.root"));
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\\R(.*?public class (\\w+).*?)```");

    @TempDir
    Path folder;

    @Test
    void theReadmeExportsATable() throws Exception {
        assertThat(DuckDb.query("SELECT count(*) FROM read_parquet($file)", run("README.md")))
                .containsExactly(List.of("5000"));
    }

    @Test
    void theTourExportsASchema() throws Exception {
        assertThat(DuckDb.query(
                        "SELECT count(*) FROM $file",
                        run("docs/reference/java.md").resolve("SHOP1/SALES/ORDERS.parquet")))
                .containsExactly(List.of("5000"));
    }

    /** Gives the output that the page's example was told to write. */
    private Path run(String page) throws Exception {
        Matcher example = EXAMPLE.matcher(Files.readString(ROOT.resolve(page)));
        assertThat(example.find()).as("an example in " + page).isTrue();
        Path source = Files.writeString(folder.resolve(example.group(2) + ".java"), example.group(1));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Path output = folder.resolve("output");
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            String[] args = {ROOT.resolve("testdata/sample").toString(), output.toString()};
            loader.loadClass(example.group(2)).getMethod("main", String[].class).invoke(null, (Object) args);
        }
        return output;
    }
}
