package io.github.unrman.cli.terminal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Rows of text in aligned columns. */
public final class Grid {
    private static final String GAP = "  ";

    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();

    public Grid(String... headings) {
        this(List.of(headings));
    }

    public Grid(List<String> headings) {
        add(headings);
    }

    public Grid alignRight(int... columns) {
        for (int column : columns) {
            rightAligned.set(column);
        }
        return this;
    }

    public void add(String... cells) {
        add(List.of(cells));
    }

    public void add(List<String> cells) {
        List<String> row = new ArrayList<>(cells.size());
        for (String cell : cells) {
            row.add(Printable.of(cell));
        }
        rows.add(row);
    }

    public void print(Terminal terminal, String indent) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], width(row.get(i)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - width(row.get(i)));
                line.append(rightAligned.get(i) ? padding + row.get(i) : row.get(i) + padding)
                        .append(GAP);
            }
            terminal.print(line.toString().stripTrailing());
        }
    }

    private static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1;
        }
        return width;
    }

    /** The main East Asian and emoji blocks, which take two cells. */
    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x3FFFF);
    }
}
