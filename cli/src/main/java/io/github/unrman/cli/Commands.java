package io.github.unrman.cli;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The program's own help, and its list of commands. */
@Command(
        name = "unrman",
        customSynopsis = "unrman COMMAND SOURCE... [OPTIONS]",
        description = {
            "Extracts tables from Oracle RMAN backups to Parquet, with no database.",
            "A SOURCE is a file, folder or glob of backup pieces, image copies or datafiles. Sources are only read. @FILE stands for the options in that file.",
            ""
        },
        commandListHeading = "%nCommands:%n",
        footer = """

                Examples:
                  unrman tables /backup
                  unrman export /backup --table SALES.ORDERS -o orders.parquet
                  unrman help export

                Exit codes:
                  0  done, and complete
                  1  the environment failed: a full disk, no permission
                  2  wrong usage
                  3  the input cannot give this result: missing, damaged, unsupported
                  4  the rows cannot be shown to be committed and from one moment
                  5  partial, on request""")
final class Commands {
    private static final List<String> NAMES = List.of(
            "inspect",
            "tables",
            "describe",
            "head",
            "export",
            "changes",
            "history",
            "diff",
            "load",
            "sync",
            "segments",
            "verify",
            "restore",
            "probe");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    /** Spells out {@code help}, {@code help export}, {@code export help} and {@code version}, and a command's case. */
    static String[] withoutShortcuts(String... typed) {
        String[] args = typed.clone();
        String first = args.length == 0 ? "" : args[0].toLowerCase(Locale.ROOT);
        if (first.equals("help") || first.equals("version") || NAMES.contains(first)) {
            args[0] = first;
        }
        if (first.equals("help") || first.equals("version")) {
            return Stream.concat(Stream.of(args).skip(1), Stream.of("--" + first))
                    .toArray(String[]::new);
        } else if (args.length == 2 && args[1].equals("help") && !new File(args[1]).exists()) {
            args[1] = "--help";
        }
        return args;
    }

    static String help(CommandLine command, boolean colour) {
        return trimmed(command).getUsageMessage(colour ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF);
    }

    /** The command, without the options that it shares with others but has no use for. */
    static CommandLine trimmed(CommandLine command) {
        if (command.getCommand() instanceof Subcommand subcommand) {
            CommandSpec spec = command.getCommandSpec();
            subcommand.uselessOptions().forEach(name -> spec.remove(spec.findOption(name)));
        }
        return command;
    }

    /** Picocli reflects over each command that it is given, so it gets only the one that is named. */
    static CommandLine parserFor(String... args) {
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        LiveExportCommand.checkUrls(args);
        CommandLine parser = new CommandLine(new Commands());
        for (String name : args.length > 0 && NAMES.contains(args[0]) ? List.of(args[0]) : NAMES) {
            parser.addSubcommand(name, create(name, args));
        }
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setSubcommandsCaseInsensitive(true)
                .setUsageHelpLongOptionsMaxWidth(24);
    }

    private static Subcommand create(String name, String... args) {
        return switch (name) {
            case "inspect" -> new InspectCommand();
            case "tables" -> new TablesCommand();
            case "describe" -> new DescribeCommand();
            case "head" -> new HeadCommand();
            case "export" -> LiveExportCommand.isAskedFor(args) ? new LiveExportCommand() : new ExportCommand();
            case "changes" -> new ChangesCommand();
            case "history" -> new HistoryCommand();
            case "diff" -> new DiffCommand();
            case "load" -> new LoadCommand();
            case "sync" -> LiveExportCommand.isAskedFor(args) ? new LiveSyncCommand() : new SyncCommand();
            case "segments" -> new SegmentsCommand();
            case "verify" -> new VerifyCommand();
            case "restore" -> new RestoreCommand();
            case "probe" -> new ProbeCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
