package io.github.unrman.cli;

import io.github.unrman.Scan;
import io.github.unrman.ScanResult;
import io.github.unrman.Values;
import io.github.unrman.cli.terminal.Grid;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A few rows as text. Like every record that is printed as JSON, it is public. */
public record Preview(List<Column> columns, List<List<@Nullable String>> rows, ScanResult scan) {
    private static final int MAX_CELL = 60;
    private static final String NULL = "(null)";

    /** Long values are kept whole, or else cut to what a terminal can show. */
    static Preview of(Scan scan, boolean whole) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        // Recovery from the logs can come upon a column that was added during the backup.
        List<Column> columns = new ArrayList<>(scan.columns());
        ScanResult result = scan.forEach(rows::clear, batch -> {
            columns.clear();
            columns.addAll(batch.columns());
            for (int row = 0; row < batch.rowCount(); row++) {
                List<@Nullable String> cells = new ArrayList<>();
                for (int column = 0; column < batch.columns().size(); column++) {
                    String value = Values.text(batch, column, row);
                    cells.add(value == null || whole ? value : shortened(value));
                }
                rows.add(cells);
            }
        });
        return new Preview(columns, rows, result);
    }

    void print(Terminal terminal, String indent) {
        Grid grid = new Grid(columns.stream().map(Column::name).toList()).styled(Preview::style);
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).oracleType().kind() == OracleType.Kind.NUMBER) {
                grid.alignRight(i);
            }
        }
        for (List<@Nullable String> row : rows) {
            grid.add(row.stream().map(cell -> cell == null ? NULL : cell).toList());
        }
        if (grid.fits(terminal, indent)) {
            grid.print(terminal, indent);
        } else {
            printVertically(terminal, indent);
        }
    }

    /** With no rows, it still shows the names of the columns. */
    private void printVertically(Terminal terminal, String indent) {
        for (int row = 0; row < Math.max(1, rows.size()); row++) {
            Grid grid = new Grid(rows.isEmpty() ? "COLUMN" : "ROW " + (row + 1), "").styled(Preview::style);
            for (int i = 0; i < columns.size(); i++) {
                grid.add(
                        columns.get(i).name(),
                        rows.isEmpty() ? "" : Objects.toString(rows.get(row).get(i), NULL));
            }
            if (row > 0) {
                terminal.print("");
            }
            grid.print(terminal, indent);
        }
    }

    private static Style style(String cell) {
        return cell.equals(NULL) ? Style.FAINT : Style.PLAIN;
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= MAX_CELL
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CELL - 3)) + "...";
    }
}
