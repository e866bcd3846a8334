package io.github.unrman.cli.terminal;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.IntSupplier;

/**
 * What a person sees of the output.
 *
 * @param showsData whether standard output is a terminal
 * @param showsMessages whether standard error is one
 * @param width the columns to lay text out in. Finding them takes time, so it is done only on demand
 */
public record Screen(boolean showsData, boolean showsMessages, boolean hasColour, IntSupplier width) {
    private static final int USUAL_WIDTH = 80;
    static final int LEAST_WIDTH = 40;

    public static final Screen NONE = new Screen(false, false, false, () -> USUAL_WIDTH);

    /** Java 17 cannot tell which streams are terminals, so the launcher does. */
    public static Screen ofThisProcess() {
        boolean data = Boolean.getBoolean("unrman.watched");
        boolean messages = Boolean.getBoolean("unrman.terminal");
        boolean colour = Objects.toString(System.getenv("NO_COLOR"), "").isEmpty()
                && !Objects.toString(System.getenv("TERM"), "dumb").equals("dumb");
        return new Screen(data, messages, colour, () -> measure(data || messages));
    }

    private static int measure(boolean terminal) {
        String columns = Objects.toString(System.getenv("COLUMNS"), terminal ? askTerminal() : "");
        int width = columns.matches("\\d{1,5}") ? Integer.parseInt(columns) : 0;
        return width == 0 ? USUAL_WIDTH : Math.max(LEAST_WIDTH, width);
    }

    private static String askTerminal() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(new File("/dev/tty"))
                    .start();
            String rowsAndColumns = new String(stty.getInputStream().readAllBytes(), StandardCharsets.US_ASCII).strip();
            return rowsAndColumns.substring(rowsAndColumns.indexOf(' ') + 1);
        } catch (IOException noSuchProgram) {
            return "";
        }
    }
}
