package io.github.unrman.cli;

import io.github.unrman.BatchOptions;
import io.github.unrman.BatchResult;
import io.github.unrman.Locations;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code export} writes many tables, and that work. */
final class BatchExport {

    @Option(
            names = "--all",
            description =
                    "All tables but Oracle's own, each as [PDB/]OWNER/TABLE in the folder that -o names. --schema with no --table takes all of that owner's.")
    boolean all;

    @Option(
            names = "--tables",
            paramLabel = "PATTERN",
            description = "With --all or --schema: only the tables that fit, as 'ORD*,HR.?_LOG'.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--skip",
            paramLabel = "PATTERN",
            description = "With --all or --schema: all but the tables that fit.")
    List<String> skip = new ArrayList<>();

    @Option(
            names = "--resume",
            description = "Keep the tables that a stopped batch finished. Its sources and options must be the same.")
    boolean resume;

    @Option(
            names = "--no-source-hashes",
            description = "Leave the sources out of a batch's manifest, which saves reading each of them whole.")
    boolean noSourceHashes;

    boolean isAskedFor(TableOptions table, @Nullable String query) {
        List<String> schemas = table.schemas;
        if (!all && (schemas.isEmpty() || table.name != null || query != null)) {
            if (resume || noSourceHashes || !tables.isEmpty() || !skip.isEmpty()) {
                throw Refusal.usage("--tables, --skip, --resume and --no-source-hashes go with --schema OWNER or --all."
                        + " One table is named with --table");
            }
            return false;
        }
        if (table.choosesOne() || query != null || (all && !schemas.isEmpty())) {
            throw Refusal.usage("give only one of --table, --object-id, --query, --schema and --all."
                    + " To choose among a schema's tables, use --tables");
        }
        return true;
    }

    ExitCode run(ExportCommand command, OpenOptions open, ScanOptions scan, Terminal terminal) {
        if (command.output.file == null || command.output.isStandardOutput()) {
            throw Refusal.usage("name the folder for the tables, with -o DIR");
        }
        Path folder = command.output.file();
        BatchOptions batch = new BatchOptions()
                .schemas(command.table.schemas)
                .tables(tables)
                .skip(skip)
                .partitionBy(command.partitionBy)
                .scan(scan)
                .format(command.formats.format(null))
                .maxFileBytes(Objects.requireNonNullElse(command.maxFileBytes, Long.MAX_VALUE))
                .resume(resume)
                .hashSources(!noSourceHashes)
                .manifest(command.manifest);
        try (OracleBackup backup = command.sources.open(open)) {
            return report(worded(backup.export(folder, batch)), command, terminal);
        }
    }

    private static ExitCode report(BatchResult result, ExportCommand command, Terminal terminal) {
        command.print(result, () -> {}, terminal);
        List<String> missing = new ArrayList<>();
        List<String> notes = new ArrayList<>();

        long numbersAsText = 0;
        for (BatchResult.Exported table : result.exported()) {
            table.notes().forEach(note -> notes.add(table.origin() + ": " + note));
            if (table.partial()) {
                missing.add(table.origin().toString());
            }

            numbersAsText += table.numbersAsText().size();
        }
        tell("Note", notes, terminal);
        tell("Left out", result.skipped(), terminal);
        DescribeCommand.tellOmissions(result.schemaOmissions(), "schema.sql", terminal);
        tell("Refused", result.refused().stream().map(BatchExport::reason).toList(), terminal);
        tell("Rows or values are missing from", missing, terminal);
        tell("Left out for its password hashes or keys, unless --tables names it", result.withheld(), terminal);
        if (!command.quiet) {
            ScanSummary.byContainer(result.exported(), BatchResult.Exported::origin)
                    .forEach((container, tables) -> terminal.say(summary(container, tables)));
            command.columns.tellOfNumbersAsText(numbersAsText, command.formats.format(null), terminal);
            terminal.say("Wrote " + Locations.text(result.manifest())
                    + (result.refused().isEmpty()
                            ? "."
                            : ", which lists " + Words.count(result.refused().size(), "refusal") + "."));
        }
        return result.partial() ? ExitCode.PARTIAL : ExitCode.DONE;
    }

    /** The same result, with its advice in the command line's words. */
    private static BatchResult worded(BatchResult result) {
        return new BatchResult(
                result.manifest(),
                result.exported(),
                worded(result.refused()),
                result.withheld(),
                result.skipped(),
                result.schemaOmissions());
    }

    static List<BatchResult.Refused> worded(List<BatchResult.Refused> refused) {
        return refused.stream()
                .map(each -> new BatchResult.Refused(
                        each.table(), each.kind(), Flags.message(each.refusal()), each.refusal()))
                .toList();
    }

    static String reason(BatchResult.Refused refused) {
        return Flags.message(refused.refusal().aboutOnly(refused.table()));
    }

    private static void tell(String heading, List<String> lines, Terminal terminal) {
        ScanSummary.tell(heading, lines, "the manifest", terminal);
    }

    private static String summary(String container, List<BatchResult.Exported> tables) {
        BatchResult.Exported first = tables.get(0);
        long inDoubt =
                tables.stream().mapToLong(BatchResult.Exported::rowsInDoubt).sum();
        return "Wrote " + Words.count(tables.size(), "table") + (container.isEmpty() ? "" : " of " + container)
                + " ("
                + Words.bytes(
                        tables.stream().mapToLong(BatchResult.Exported::bytes).sum()) + "): "
                + Words.count(
                        tables.stream().mapToLong(BatchResult.Exported::rows).sum(), "row") + ", "
                + ScanSummary.moment(first.state(), inDoubt, first.scn(), first.time()) + ".";
    }
}
