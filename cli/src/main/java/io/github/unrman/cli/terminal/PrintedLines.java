package io.github.unrman.cli.terminal;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Prints UTF-8 line by line, so that no control character in it steers the terminal. */
final class PrintedLines extends OutputStream {
    private final Terminal terminal;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    PrintedLines(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void write(int oneByte) {
        if (oneByte == '\n') {
            terminal.print(line.toString(StandardCharsets.UTF_8));
            line.reset();
        } else {
            line.write(oneByte);
        }
    }
}
