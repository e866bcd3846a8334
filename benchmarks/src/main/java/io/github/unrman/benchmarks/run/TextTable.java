package io.github.unrman.benchmarks.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A Markdown table whose columns line up. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    TextTable(String... headings) {
        rows.add(List.of(headings));
        rows.add(Collections.nCopies(headings.length, "---"));
    }

    void add(String... cells) {
        rows.add(List.of(cells));
        System.err.println("  " + String.join(" | ", cells));
    }

    /** The table after an empty line, or nothing if it has no rows. */
    String text() {
        if (rows.size() == 2) {
            return "";
        }
        StringBuilder text = new StringBuilder("\n");
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                text.append("| ").append(cell).append(" ".repeat(width(column) - cell.length() + 1));
            }
            text.append("|\n");
        }
        return text.toString();
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
