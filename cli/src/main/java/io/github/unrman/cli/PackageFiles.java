package io.github.unrman.cli;

import io.github.unrman.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the man page and the shell completion from the commands themselves. The build runs it for the package. */
final class PackageFiles {
    private final StringBuilder page = new StringBuilder();

    private PackageFiles() {}

    /** Takes the folder to write into. */
    public static void main(String[] args) throws IOException {
        CommandLine program = Commands.parserFor();
        program.getSubcommands().values().forEach(Commands::trimmed);
        write(Path.of(args[0], "man/man1/unrman.1"), new PackageFiles().manPage(program.getCommandSpec()));
        write(Path.of(args[0], "bash-completion/completions/unrman"), AutoComplete.bash("unrman", program));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.writeString(file, text);
    }

    private String manPage(CommandSpec program) {
        String[] description = program.usageMessage().description();
        page.append(".TH UNRMAN 1 \"\" \"unrman " + Version.NUMBER + "\"\n");
        page.append(".SH NAME\nunrman \\- " + text(description[0]));
        page.append(".SH SYNOPSIS\n" + text(program.usageMessage().customSynopsis()));
        page.append(".SH DESCRIPTION\n" + text(description[1]));
        verbatim(program.usageMessage().footer());
        program.subcommands().forEach((name, command) -> section(name, command.getCommandSpec()));
        page.append(".SH ENVIRONMENT\n");
        item("JAVA_HOME", "The Java to run on, of version 17 or later. Default: the one on PATH.");
        item("JAVA_OPTS", "Options for Java, such as -Xmx4g.");
        item("XDG_CACHE_HOME", "Indexes of pieces are kept in its folder unrman. Default: ~/.cache.");
        return page.toString();
    }

    private void section(String name, CommandSpec command) {
        page.append(".SH \"UNRMAN " + name.toUpperCase(Locale.ROOT) + "\"\n"
                + text(command.usageMessage().description()));
        command.options().stream()
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .forEach(option -> item(
                        String.join(", ", option.names())
                                + (option.arity().max() == 0 ? "" : " " + option.paramLabel()),
                        option.description()));
        verbatim(command.usageMessage().footer());
    }

    private void item(String term, String... meaning) {
        page.append(".TP\n.B\n" + text(term) + text(meaning));
    }

    private void verbatim(String... lines) {
        page.append(".PP\n.nf\n" + text(lines) + ".fi\n");
    }

    /** Escapes what roff would take for a request, or would set in a form that a shell does not know. */
    private static String text(String... lines) {
        return String.join("\n", lines)
                        .stripTrailing()
                        .replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replace("`", "\\(ga")
                        .replaceAll("(?m)^\\.", "\\\\&.")
                + "\n";
    }
}
