package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The file to write. */
final class OutputOptions {

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write, which appears only when it is complete.")
    @Nullable
    Path file;

    @Option(names = "--overwrite", description = "Replace the file if it exists.")
    boolean overwrite;

    boolean isStandardOutput() {
        return file != null && file.toString().equals("-");
    }

    Path file() {
        if (file == null || file.toString().isBlank() || isStandardOutput()) {
            throw Refusal.usage("name the file to write, with -o FILE");
        }
        return file;
    }
}
