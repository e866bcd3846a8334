package io.github.unrman.cli;

import io.github.unrman.Json;
import io.github.unrman.Version;
import io.github.unrman.cli.terminal.Screen;
import io.github.unrman.cli.terminal.Style;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever happens into a message and an exit code. */
public final class Main {
    private static final int MAX_GUESSES = 3;

    private final Terminal terminal;
    private boolean json;
    private boolean debug;

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.exit(run(new Terminal(out, new FileOutputStream(FileDescriptor.err), Screen.ofThisProcess()), args));
    }

    static int run(Terminal terminal, String... args) {
        return new Main(terminal).exitCodeOf(args).number();
    }

    private ExitCode exitCodeOf(String[] typed) {
        try {
            noteOptions(typed);
            String[] args = ArgumentFiles.expand(typed);
            noteOptions(args);
            boolean foreign = args.length > 1 && args[0].startsWith("-") && FastBcp.isMeant(args);
            String[] ours = foreign
                    ? FastBcp.translate(args, LocalDateTime.now(ZoneId.systemDefault()))
                    : Commands.withoutShortcuts(args);
            ExitCode code = execute(Commands.parserFor(ours).parseArgs(ours));
            terminal.flush();
            return code;
        } catch (ParameterException e) {
            return fail(misuse(e));
        } catch (Refusal e) {
            return fail(e);
        } catch (OutOfMemoryError e) {
            Remedy heap = Remedy.other("Give Java a larger heap, as with JAVA_OPTS=-Xmx4g");
            Remedy threads = Remedy.use(Setting.THREADS, "for fewer threads");
            return fail(Refusal.of(Reason.OUT_OF_MEMORY, "out of memory", heap, threads)
                    .causedBy(e));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            Remedy report = Remedy.other("Please report it, with what --debug prints");
            return fail(Refusal.of(Reason.INTERNAL_ERROR, "unexpected failure: " + e, report)
                    .causedBy(e));
        }
    }

    /** These are read by hand, so that they also hold for a command line that cannot be parsed. */
    private void noteOptions(String[] args) {
        List<String> options =
                Stream.of(args).takeWhile(word -> !word.equals("--")).toList();
        json = options.contains("--json");
        debug = options.contains("--debug");
    }

    private static Refusal misuse(ParameterException e) {
        List<String> near = e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        String guess = near.isEmpty()
                ? ""
                : ". Did you mean "
                        + String.join(" or ", near.stream().limit(MAX_GUESSES).toList()) + "?";
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        String problem = e instanceof UnmatchedArgumentException unmatched
                        && !unmatched.isUnknownOption()
                        && e.getCommandLine().getParent() == null
                ? "there is no command " + unmatched.getUnmatched().get(0)
                : e.getMessage();
        return Refusal.usage(problem + guess, Remedy.other("See `" + command + " --help`"));
    }

    private ExitCode execute(ParseResult parsed) {
        List<CommandLine> named = parsed.asCommandLineList();
        CommandLine last = named.get(named.size() - 1);
        // A method reference to picocli would keep its largest class out of the class archive.
        if (named.stream().anyMatch(each -> each.isVersionHelpRequested())) {
            terminal.print("unrman " + Version.NUMBER);
        } else if (named.stream().anyMatch(each -> each.isUsageHelpRequested())) {
            terminal.printHelp(Commands.help(last, terminal.showsColour()));
        } else if (last.getCommand() instanceof Subcommand command) {
            return command.runOn(terminal);
        } else {
            terminal.sayLines(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return ExitCode.USAGE;
        }
        return ExitCode.DONE;
    }

    private ExitCode fail(Refusal refusal) {
        boolean readerLeft = refusal.getCause() instanceof IOException e && "Broken pipe".equals(e.getMessage());
        if (!readerLeft) {
            ("unrman: " + refusal.problem()).lines().forEach(line -> terminal.say(Style.BAD, line));
            refusal.advice(Flags::name).forEach(advice -> terminal.say("  " + advice));
        }
        // Standard output holds one JSON value. A result that was printed before the refusal tells of it already.
        if (json && !terminal.hasPrinted()) {
            printAsJson(refusal);
        }
        if (debug) {
            StringWriter trace = new StringWriter();
            refusal.printStackTrace(new PrintWriter(trace));
            terminal.sayLines(trace.toString().replace("\t", "    "));
        }
        return ExitCode.of(refusal);
    }

    private void printAsJson(Refusal refusal) {
        try {
            terminal.printLines(Json.of(Map.of("error", Failure.of(refusal))));
            terminal.flush();
        } catch (Refusal unprintable) {
            terminal.say("unrman: " + unprintable.problem());
        }
    }
}
