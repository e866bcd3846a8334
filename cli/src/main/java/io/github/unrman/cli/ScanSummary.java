package io.github.unrman.cli;

import io.github.unrman.ExportResult;
import io.github.unrman.Locations;
import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells the user what rows they got, and what they did not. */
final class ScanSummary {
    private static final int MAX_SHOWN = 50;

    private ScanSummary() {}

    /** Such as "12 rows of SALES.ORDERS, committed as of SCN 5 (2026-03-31 23:00:00)". */
    static String rows(ScanResult result) {
        return rows(result.rows(), result);
    }

    /** Each of a table's files counts only its own rows. */
    static String wrote(List<ExportResult> files) {
        return "Wrote " + Locations.text(files.get(0).file())
                + (files.size() == 1
                        ? ""
                        : " to " + Locations.text(files.get(files.size() - 1).file()))
                + " ("
                + Words.bytes(files.stream().mapToLong(ExportResult::bytes).sum()) + "): "
                + rows(
                        files.stream().mapToLong(file -> file.scan().rows()).sum(),
                        files.get(0).scan()) + ".";
    }

    private static String rows(long rows, ScanResult result) {
        return Words.count(rows, "row") + " of " + result.origin() + ", "
                + moment(result.state(), result.rowsInDoubt(), result.scn(), result.time());
    }

    static String moment(ScanResult.State state, long rowsInDoubt, long scn, LocalDateTime time) {
        String known = switch (state) {
            case EXACT -> "committed as of";
            case AS_STORED -> "as stored, " + Words.number(rowsInDoubt) + " in doubt, at";
            case DELETED -> "deleted but still stored at";
        };
        return known + (scn == 0 ? " " + Words.time(time) : " SCN " + scn + " (" + Words.time(time) + ")");
    }

    /** The first of some lines under a heading. {@code whole} names the place that has them all. */
    static void tell(String heading, List<String> lines, String whole, Terminal terminal) {
        lines.stream().limit(MAX_SHOWN).forEach(line -> terminal.say(heading + ": " + line));
        if (lines.size() > MAX_SHOWN) {
            terminal.say(heading + ": " + Words.number(lines.size() - MAX_SHOWN) + " more, which " + whole + " lists.");
        }
    }

    static ExitCode tellWhatIsMissing(ScanResult result, Terminal terminal) {
        result.notes().forEach(terminal::say);
        tell("Lost", result.losses(), "--json", terminal);
        result.badValues()
                .forEach((column, count) ->
                        terminal.say("Column " + column + ": " + Words.count(count, "bad value") + " became null."));
        return result.partial() ? ExitCode.PARTIAL : ExitCode.DONE;
    }

    /** Tables by the names of their containers, each of which has one SCN. */
    static <T> Map<String, List<T>> byContainer(List<T> tables, Function<T, Origin> origin) {
        return tables.stream()
                .collect(Collectors.groupingBy(origin.andThen(Origin::container), TreeMap::new, Collectors.toList()));
    }
}
