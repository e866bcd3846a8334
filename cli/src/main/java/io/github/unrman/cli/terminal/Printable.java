package io.github.unrman.cli.terminal;

import java.util.HexFormat;

/** Keeps text from a backup from steering the terminal. */
public final class Printable {
    private Printable() {}

    /** The text, with control and direction characters as JSON's escapes. So a line of JSON keeps its meaning. */
    public static String of(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!steers(c)) {
                safe.append(c);
            } else if (c == '\n' || c == '\r' || c == '\t') {
                safe.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
            } else {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return safe.toString();
    }

    static boolean steers(char c) {
        boolean separatorOrOverride = c >= 0x2028 && c <= 0x202E;
        boolean isolate = c >= 0x2066 && c <= 0x2069;
        return Character.isISOControl(c) || separatorOrOverride || isolate;
    }
}
