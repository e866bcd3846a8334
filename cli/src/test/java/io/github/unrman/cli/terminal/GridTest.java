package io.github.unrman.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class GridTest {
    private static List<String> printed(Grid grid, Screen screen) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, OutputStream.nullOutputStream(), screen);
        grid.print(terminal, "");
        terminal.flush();
        return out.toString(StandardCharsets.UTF_8).lines().toList();
    }

    @Test
    void longCellsCostLinesAndNotTheOtherRowsAlignment() {
        Grid grid = new Grid("TABLE", "STORAGE", "SIZE", "EXPORTS").alignRight(2);
        grid.add("HR.EMP", "heap", "8 kB", "yes");
        grid.add("HR.A_TABLE_WITH_A_VERY_LONG_NAME", "heap", "16 kB", "yes");
        grid.add("HR.DOC", "heap", "0 B", "no: it is encrypted, and such tables cannot be read");

        assertThat(printed(grid, new Screen(false, false, false, () -> 40)))
                .containsExactly(
                        "TABLE   STORAGE   SIZE  EXPORTS",
                        "HR.EMP  heap      8 kB  yes",
                        "HR.A_TABLE_WITH_A_VERY_LONG_NAME",
                        "        heap     16 kB  yes",
                        "HR.DOC  heap       0 B",
                        "    no: it is encrypted, and such tables",
                        "    cannot be read");
    }

    @Test
    void aNameLongerThanALineGoesOnInTheNext() {
        Grid grid = new Grid("TABLE", "SIZE").alignRight(1);
        grid.add("HR." + "N".repeat(47), "8 kB");
        grid.add("漢".repeat(21), "0 B");

        assertThat(printed(grid, new Screen(false, false, false, () -> 40)))
                .containsExactly(
                        "TABLE  SIZE",
                        "HR." + "N".repeat(37),
                        "N".repeat(10),
                        "       8 kB",
                        "漢".repeat(20),
                        "漢      0 B");
    }

    @Test
    void onlyATerminalGetsColourAndNoCellCanSendItsOwn() {
        Grid grid = new Grid("A");
        grid.add("\033[31m");

        assertThat(printed(grid, new Screen(true, true, true, () -> 80)))
                .containsExactly("\033[1mA\033[0m", "\\u001b[31m");
        assertThat(printed(grid, new Screen(false, true, true, () -> 80))).containsExactly("A", "\\u001b[31m");
    }
}
