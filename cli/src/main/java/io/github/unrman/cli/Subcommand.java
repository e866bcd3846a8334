package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.OpenOptions;
import io.github.unrman.ScanResult;
import io.github.unrman.cli.terminal.ProgressDisplay;
import io.github.unrman.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command, with the options that all have. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand {
    private static final int LAST = 100;

    @Option(names = "--json", order = LAST, description = "Print the result as JSON.")
    boolean json;

    @Option(names = "--quiet", order = LAST, description = "Print no progress and no summary. Losses are still told.")
    boolean quiet;

    @Option(names = "--debug", order = LAST, description = "Print a stack trace with an error.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            order = LAST,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Completes the options, opens the sources with them, and does the work. */
    abstract ExitCode run(OpenOptions options, Terminal terminal);

    /** Options that come with a shared group, but that this command refuses or that change nothing in it. */
    List<String> uselessOptions() {
        return List.of();
    }

    /** Prints a result as JSON, or else in the command's own way. */
    final void print(Object result, Runnable forPeople, Terminal terminal) {
        if (json) {
            terminal.printLines(Json.of(result));
        } else {
            forPeople.run();
        }
        terminal.flush();
    }

    /** Tells what some rows lack, and sums them up. */
    final ExitCode conclude(ScanResult rows, String summary, Terminal terminal) {
        terminal.flush();
        ExitCode code = ScanSummary.tellWhatIsMissing(rows, terminal);
        if (!quiet) {
            terminal.say(summary);
        }
        return code;
    }

    final ExitCode conclude(ScanResult rows, Terminal terminal) {
        return conclude(rows, ScanSummary.rows(rows) + ".", terminal);
    }

    final ExitCode runOn(Terminal terminal) {
        if (quiet) {
            return run(new OpenOptions(), terminal);
        }
        try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
            return run(new OpenOptions().progress(progress), terminal);
        }
    }
}
