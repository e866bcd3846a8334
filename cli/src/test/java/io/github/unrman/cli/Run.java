package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.cli.terminal.Screen;
import io.github.unrman.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one run of the program gave. */
record Run(int exit, String out, String err) {
    static final Path SAMPLE = Path.of(System.getProperty("unrman.root"), "testdata", "sample");
    /** The piece with the PDB's datafiles. */
    static final Path SAMPLE_PIECE = SAMPLE.resolve("ff4hut0k_1_1");

    /** Runs it in this process. */
    static Run unrman(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(
                new Terminal(out, err, Screen.NONE),
                Stream.of(args).map(Object::toString).toArray(String[]::new));
        return new Run(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** It in a process of its own. */
    static ProcessBuilder process(Object... args) {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        return new ProcessBuilder(
                Stream.concat(java, Stream.of(args)).map(Object::toString).toArray(String[]::new));
    }

    /** Runs a program that prints little. */
    static Run of(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), out, err);
    }

    Run exits(int code, String... messageParts) {
        assertThat(exit).as(err).isEqualTo(code);
        assertThat(err).doesNotContain("Exception", "at io.github");
        for (String part : messageParts) {
            assertThat(err).contains(part);
        }
        return this;
    }

    /** A value in the JSON that was printed, by keys and indexes. */
    Object json(Object... path) throws IOException {
        return at(JSON.std.anyFrom(out), path);
    }

    static Object at(Object json, Object... path) {
        Object value = json;
        for (Object step : path) {
            value = step instanceof Integer index ? ((List<?>) value).get(index) : ((Map<?, ?>) value).get(step);
        }
        return value;
    }
}
