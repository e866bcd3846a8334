package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The ways to give one kind of password: a file, an environment variable or a prompt. It is never an argument. */
record Passwords(String fileFlag, String variable) {
    private static final int MAX_FILE_BYTES = 4096;

    @SuppressWarnings("SystemConsoleNull") // Where Java has a console with no terminal, it reads standard input.
    String read(@Nullable Path file, String prompt) {
        if (file != null) {
            return firstLine(file);
        }
        String set = System.getenv(variable);
        if (set != null && !set.isEmpty()) {
            return set;
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("%s: ", prompt);
        if (typed == null) {
            throw Refusal.usage("give the password in " + variable + " or with " + fileFlag
                    + ", or run in a terminal to be asked for it");
        }
        return new String(typed);
    }

    /** The message leaves the name out, in case it is the password itself. */
    private String firstLine(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_FILE_BYTES), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            return text.lines()
                    .findFirst()
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(() -> Refusal.usage("the first line of the " + fileFlag + " is empty"));
        } catch (IOException e) {
            throw Refusal.usage("the " + fileFlag + " does not exist or cannot be read");
        }
    }
}
