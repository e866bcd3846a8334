package io.github.unrman.cli;

import io.github.unrman.ScanResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import java.util.List;

/** Tells the user what rows they got, and what they did not. */
final class ScanSummary {
    private static final int MAX_LOSSES_SHOWN = 50;

    private ScanSummary() {}

    /** Such as "12 rows of SALES.ORDERS, committed as of SCN 5 (2026-03-31 23:00:00)". */
    static String rows(ScanResult result) {
        String state = switch (result.state()) {
            case EXACT -> "committed as of";
            case AS_STORED -> "as stored, " + Words.number(result.rowsInDoubt()) + " in doubt, at";
            case DELETED -> "deleted but still stored at";
        };
        return Words.count(result.rows(), "row") + " of " + result.origin() + ", " + state + " SCN " + result.scn()
                + " (" + Words.time(result.time()) + ")";
    }

    static ExitCode tellWhatIsMissing(ScanResult result, Terminal terminal) {
        result.notes().forEach(terminal::say);
        List<String> losses = result.losses();
        for (String loss : losses.subList(0, Math.min(losses.size(), MAX_LOSSES_SHOWN))) {
            terminal.say("Lost: " + loss);
        }
        if (losses.size() > MAX_LOSSES_SHOWN) {
            terminal.say("Lost: " + Words.number(losses.size() - MAX_LOSSES_SHOWN) + " more, which --json lists.");
        }
        result.badValues()
                .forEach((column, count) ->
                        terminal.say("Column " + column + ": " + Words.count(count, "bad value") + " became null."));
        return result.partial() ? ExitCode.PARTIAL : ExitCode.DONE;
    }
}
