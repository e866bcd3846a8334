package io.github.unrman.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * Rows of text in aligned columns, within the screen's width. Nothing is cut: the row goes on below a cell that is too
 * long for its column, the last column wraps, and a name that is longer than a line goes on in the next.
 */
public final class Grid {
    private static final int GAP = 2;
    private static final int HANGING_INDENT = 4;
    /** Words are not wrapped into a narrower column. */
    private static final int LEAST_WRAPPED = 28;

    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private Function<String, Style> styles = cell -> Style.PLAIN;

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

    /** Chooses each cell's style by its text. */
    public Grid styled(Function<String, Style> styles) {
        this.styles = styles;
        return this;
    }

    public void add(String... cells) {
        add(List.of(cells));
    }

    public void add(List<String> cells) {
        rows.add(cells.stream().map(Printable::of).toList());
    }

    /** Whether each row fits one line. */
    public boolean fits(Terminal terminal, String indent) {
        return total(widths()) + indent.length() <= terminal.width();
    }

    public void print(Terminal terminal, String indent) {
        int room = terminal.width() - indent.length();
        int[] widths = narrowed(widths(), room);
        for (int row = 0; row < rows.size(); row++) {
            for (String line : lines(row, widths, room, terminal)) {
                terminal.printSafe((indent + line).stripTrailing());
            }
        }
    }

    private List<String> lines(int row, int[] widths, int room, Terminal terminal) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        int used = 0;
        int start = 0;
        for (int i = 0; i < widths.length; start += widths[i++] + GAP) {
            String cell = rows.get(row).get(i);
            Style style = row == 0 ? Style.HEADING : styles.apply(cell);
            int width = Wrapping.width(cell);
            int at = start + (rightAligned.get(i) ? Math.max(0, widths[i] - width) : 0);
            boolean below = at + width > room && room - at < LEAST_WRAPPED && i > 0;
            at = below ? HANGING_INDENT : at;
            for (String part : cell.isEmpty() ? List.<String>of() : Wrapping.fit(cell, room - at)) {
                if (used > 0 && (below || used >= at)) {
                    lines.add(line.toString());
                    line.setLength(0);
                    used = 0;
                }
                line.append(" ".repeat(at - used)).append(terminal.paint(style, part));
                used = at + Wrapping.width(part);
            }
        }
        lines.add(line.toString());
        return lines;
    }

    private int[] widths() {
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(widths, column -> widestBelow(column, Integer.MAX_VALUE));
        return widths;
    }

    /** The last column gives way first, and then whichever is widest. */
    private int[] narrowed(int[] widths, int room) {
        int last = widths.length - 1;
        while (total(widths) > room) {
            int chosen = -1;
            for (int i = 0; i <= last; i++) {
                boolean spare = widths[i] > Wrapping.width(rows.get(0).get(i)) && !rightAligned.get(i);
                chosen = spare && (chosen < 0 || i == last || widths[i] > widths[chosen]) ? i : chosen;
            }
            if (chosen < 0) {
                break;
            }
            int wanted = widths[chosen] - (total(widths) - room);
            int bound = chosen == last ? wanted + 1 : Math.max(wanted + 1, widths[chosen] * 3 / 4);
            widths[chosen] = Math.max(Wrapping.width(rows.get(0).get(chosen)), widestBelow(chosen, bound));
        }
        return widths;
    }

    private int widestBelow(int column, int bound) {
        int widest = 0;
        for (List<String> row : rows) {
            int width = Wrapping.width(row.get(column));
            widest = width < bound ? Math.max(widest, width) : widest;
        }
        return widest;
    }

    private static int total(int[] widths) {
        return Arrays.stream(widths).sum() + GAP * (widths.length - 1);
    }
}
