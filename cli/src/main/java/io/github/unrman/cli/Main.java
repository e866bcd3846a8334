package io.github.unrman.cli;

import io.github.unrman.Version;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever happens into a message and an exit code. */
public final class Main {
    private final Terminal terminal;
    private boolean debug;

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        // Java 17 cannot tell whether standard error is a terminal, so the launcher does.
        boolean interactive = Boolean.getBoolean("unrman.terminal");
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.exit(run(new Terminal(out, new FileOutputStream(FileDescriptor.err), interactive), args));
    }

    static int run(Terminal terminal, String... args) {
        return new Main(terminal).exitCodeOf(args).number();
    }

    private ExitCode exitCodeOf(String[] args) {
        try {
            boolean foreign = args.length > 1 && args[0].startsWith("-") && FastBcp.isMeant(args);
            String[] ours = foreign ? FastBcp.translate(args, LocalDateTime.now(ZoneId.systemDefault())) : args;
            ExitCode code = execute(Commands.parserFor(ours).parseArgs(ours));
            terminal.flush();
            return code;
        } catch (ParameterException e) {
            StringWriter suggestions = new StringWriter();
            UnmatchedArgumentException.printSuggestions(e, new PrintWriter(suggestions));
            terminal.sayLines("unrman: " + e.getMessage() + "\n" + suggestions);
            terminal.say("See `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
            return ExitCode.USAGE;
        } catch (Refusal e) {
            return fail(String.valueOf(e.getMessage()), e, ExitCode.of(e));
        } catch (OutOfMemoryError e) {
            String advice = "out of memory; use fewer --threads, or a larger heap, as with JAVA_OPTS=-Xmx4g";
            return fail(advice, e, ExitCode.ENVIRONMENT);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return fail(
                    "unexpected failure: " + e + ". Please report it, with what --debug prints",
                    e,
                    ExitCode.ENVIRONMENT);
        }
    }

    private ExitCode execute(ParseResult parsed) {
        List<CommandLine> named = parsed.asCommandLineList();
        CommandLine last = named.get(named.size() - 1);
        // A method reference to picocli would keep its largest class out of the class archive.
        if (named.stream().anyMatch(each -> each.isVersionHelpRequested())) {
            terminal.print("unrman " + Version.NUMBER);
        } else if (named.stream().anyMatch(each -> each.isUsageHelpRequested())) {
            terminal.printLines(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else if (last.getCommand() instanceof Subcommand command) {
            debug = command.debug;
            return command.runOn(terminal);
        } else {
            terminal.sayLines(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return ExitCode.USAGE;
        }
        return ExitCode.DONE;
    }

    private ExitCode fail(String message, Throwable failure, ExitCode code) {
        boolean readerLeft = failure.getCause() instanceof IOException e && "Broken pipe".equals(e.getMessage());
        if (!readerLeft) {
            terminal.sayLines("unrman: " + message);
        }
        if (debug) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            terminal.sayLines(trace.toString().replace("\t", "    "));
        }
        return code;
    }
}
