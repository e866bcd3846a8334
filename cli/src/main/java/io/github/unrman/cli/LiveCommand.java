package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** A command that reads one table of a running database. */
abstract class LiveCommand extends Subcommand {
    @Option(
            names = {"-t", "--table"},
            paramLabel = "NAME",
            description = "The table or view, as [OWNER.]NAME.")
    @Nullable
    String table;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 50,
            description = "The most sessions to read in. Default: one to each core.")
    int threads;

    @Mixin
    final LoginOptions login = new LoginOptions();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    /** Picocli's own message would repeat unknown arguments, and one may be a password. */
    @Unmatched
    List<String> others = new ArrayList<>();

    final void requireNoOthers(String command) {
        if (!others.isEmpty() || columns.charset != null) {
            String first = others.isEmpty() ? "--charset" : others.get(0).replaceFirst("(?s)=.*", "");
            throw Refusal.usage((first.matches("--[a-z-]+") ? first : "a SOURCE or other loose argument")
                    + " does not go with --jdbc; see `unrman " + command + " --jdbc URL --help`. A password goes in "
                    + LoginOptions.VARIABLE + " or a --password-file");
        }
    }
}
