package io.github.unrman.cli.terminal;

import io.github.unrman.model.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Standard output for data and standard error for messages, in UTF-8. Nothing printed here can steer a terminal. */
public final class Terminal {
    private static final String HANG = "  ";

    private final OutputStream out;
    private final OutputStream err;
    private final Screen screen;
    private int width;
    private int statusWidth;
    private boolean printed;

    public Terminal(OutputStream out, OutputStream err, Screen screen) {
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = err;
        this.screen = screen;
    }

    /** One line of data. */
    public void print(String line) {
        printSafe(Printable.of(line));
    }

    /** A heading or a sentence among the data, which is wrapped on a terminal. */
    public void print(Style style, String text) {
        lines(text, screen.showsData()).forEach(line -> printSafe(paint(style, line)));
    }

    /** The line has been made printable, and may be painted. */
    synchronized void printSafe(String line) {
        printed = true;
        status("");
        write(out, line + System.lineSeparator());
    }

    /** The text of a file, which goes out as {@link #data} does. */
    public void printFile(String text) {
        write(data(), text);
    }

    private static void write(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw cannotPrint(e);
        }
    }

    /** Data whose line ends are ours. */
    public void printLines(String text) {
        text.lines().forEach(this::print);
    }

    /** Standard output for a file's bytes. If a person watches it, they are taken as lines of text, and printed safely. */
    public OutputStream data() {
        return screen.showsData() ? new PrintedLines(this) : out;
    }

    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw cannotPrint(e);
        }
    }

    /** One line for the user. */
    public void say(String text) {
        say(Style.PLAIN, text);
    }

    /** One sentence or more for the user, which are wrapped on a terminal. */
    public synchronized void say(Style style, String text) {
        status("");
        for (String line : lines(text, screen.showsMessages())) {
            toErr((screen.showsMessages() && screen.hasColour() ? style.paint(line) : line) + System.lineSeparator());
        }
    }

    public void sayLines(String text) {
        text.lines().forEach(this::say);
    }

    /** Whether a line of data has been printed. */
    public synchronized boolean hasPrinted() {
        return printed;
    }

    /** Whether a person watches standard output. */
    public boolean showsData() {
        return screen.showsData();
    }

    public boolean showsColour() {
        return screen.showsData() && screen.hasColour();
    }

    /** Help that picocli has laid out and painted. It holds only our own text. */
    public void printHelp(String text) {
        text.lines().forEach(this::printSafe);
    }

    synchronized int width() {
        width = width == 0 ? screen.width().getAsInt() : width;
        return width;
    }

    String paint(Style style, String safeText) {
        return showsColour() ? style.paint(safeText) : safeText;
    }

    /** Later lines hang below the first. */
    private List<String> lines(String text, boolean wrapped) {
        String safe = Printable.of(text);
        if (!wrapped || safe.length() <= Screen.LEAST_WIDTH || Wrapping.width(safe) <= width()) {
            return List.of(safe);
        }
        String indent = " ".repeat(safe.length() - safe.stripLeading().length());
        List<String> lines = new ArrayList<>();
        for (String line : Wrapping.wrap(safe.stripLeading(), width() - indent.length() - HANG.length())) {
            lines.add(indent + (lines.isEmpty() ? "" : HANG) + line);
        }
        return lines;
    }

    boolean interactive() {
        return screen.showsMessages();
    }

    /** Draws over the last line, which the next thing printed clears. */
    synchronized void status(String line) {
        String safe = Printable.of(line);
        if (statusWidth > 0 || !safe.isEmpty()) {
            toErr("\r" + safe + " ".repeat(Math.max(0, statusWidth - safe.length())) + "\r");
            statusWidth = safe.length();
        }
    }

    private void toErr(String text) {
        try {
            err.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException expected) {
            // There is nowhere left to report it, and the exit code still tells the outcome.
        }
    }

    private static Refusal cannotPrint(IOException failure) {
        return Refusal.environment("cannot write to standard output: " + failure.getMessage(), failure);
    }
}
