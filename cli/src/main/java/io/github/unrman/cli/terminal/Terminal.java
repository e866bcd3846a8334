package io.github.unrman.cli.terminal;

import io.github.unrman.model.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Standard output for data and standard error for messages, in UTF-8. Nothing printed here can steer a terminal. */
public final class Terminal {
    private final OutputStream out;
    private final OutputStream err;
    private final boolean interactive;
    private int statusWidth;
    private boolean printed;

    /** It is interactive if a person watches standard error. */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = err;
        this.interactive = interactive;
    }

    /** One line of data. */
    public synchronized void print(String line) {
        printed = true;
        status("");
        try {
            out.write((Printable.of(line) + System.lineSeparator()).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw cannotPrint(e);
        }
    }

    /** Data whose line ends are ours. */
    public void printLines(String text) {
        text.lines().forEach(this::print);
    }

    /** Standard output for a file's bytes. If a person watches it, they are taken as lines of text, and printed safely. */
    public OutputStream data(boolean watched) {
        return watched ? new PrintedLines(this) : out;
    }

    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw cannotPrint(e);
        }
    }

    /** One line for the user. */
    public synchronized void say(String line) {
        status("");
        toErr(Printable.of(line) + System.lineSeparator());
    }

    public void sayLines(String text) {
        text.lines().forEach(this::say);
    }

    /** Whether a line of data has been printed. */
    public synchronized boolean hasPrinted() {
        return printed;
    }

    boolean interactive() {
        return interactive;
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
