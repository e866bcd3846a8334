package io.github.unrman.cli.terminal;

import java.util.ArrayList;
import java.util.List;

/** Measures and wraps text in a terminal's cells. */
final class Wrapping {
    private Wrapping() {}

    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1;
        }
        return width;
    }

    /** Breaks lines at blanks only, so that a name or a path can still be copied. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        int used = -1;
        for (String word : text.split(" ", -1)) {
            int needed = width(word);
            if (used > 0 && needed > 0 && used + 1 + needed > width) {
                lines.add(line.toString());
                line.setLength(0);
                used = -1;
            }
            line.append(used < 0 ? "" : " ").append(word);
            used += 1 + needed;
        }
        lines.add(line.toString());
        return lines;
    }

    /** The same, but a word that is longer than a line is broken too. */
    static List<String> fit(String text, int width) {
        List<String> lines = new ArrayList<>();
        for (String line : wrap(text, width)) {
            int start = 0;
            for (int at = 0, next; at < line.length(); at = next) {
                next = line.offsetByCodePoints(at, 1);
                if (at > start && width(line.substring(start, next)) > width) {
                    lines.add(line.substring(start, at));
                    start = at;
                }
            }
            lines.add(line.substring(start));
        }
        return lines;
    }

    /** The main East Asian and emoji blocks, which take two cells. */
    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x3FFFF);
    }
}
