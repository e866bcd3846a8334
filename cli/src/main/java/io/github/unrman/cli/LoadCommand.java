package io.github.unrman.cli;

import io.github.unrman.BatchOptions;
import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.LoadOptions;
import io.github.unrman.LoadResult;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Query;
import io.github.unrman.ScanOptions;
import io.github.unrman.Table;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.LoadMode;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

@Command(description = "Write a table, or a schema, into Oracle or PostgreSQL.", footer = """
                  unrman load /backup --table SALES.ORDERS --mode missing --user dba \\
                      --jdbc jdbc:oracle:thin:@//db:1521/shop --driver ojdbc17.jar
                  unrman load /backup --schema SALES --user etl \\
                      --jdbc jdbc:postgresql://db/lake --driver postgresql.jar
                """)
final class LoadCommand extends TableCommand {

    @Mixin
    final LoginOptions login = new LoginOptions();

    @Option(
            names = "--tables",
            paramLabel = "PATTERN",
            description = "With --schema: only the tables that fit, as 'ORD*'.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--into",
            paramLabel = "NAME",
            description = "The target, as [SCHEMA.]TABLE, or for a whole --schema as SCHEMA. Default: the same name.")
    @Nullable
    String into;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "create (the default), append, missing, upsert or overwrite.")
    LoadMode mode = LoadMode.CREATE;

    @Option(
            names = "--key",
            paramLabel = "A,B",
            description = "For missing and upsert: the columns that match rows. Default: the primary key.")
    List<String> key = new ArrayList<>();

    @Option(names = "--overwrite", description = "Let --mode overwrite remove the target's rows.")
    boolean overwrite;

    @Option(names = "--dry-run", description = "Print the statements and counts, and change nothing.")
    boolean dryRun;

    @Option(names = "--pre-sql", paramLabel = "FILE", description = "SQL to run before the rows.")
    @Nullable
    Path preSql;

    @Option(names = "--post-sql", paramLabel = "FILE", description = "SQL to run after the rows.")
    @Nullable
    Path postSql;

    /** Picocli's own message would repeat unknown arguments, and one may be a password. */
    @Unmatched
    List<String> others = new ArrayList<>();

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        if (!others.isEmpty()) {
            String first = others.get(0).replaceFirst("(?s)=.*", "");
            throw Refusal.usage("load has no " + (first.matches("--[a-z-]+") ? "option " + first : "such option")
                    + "; see `unrman load --help`. A password goes in " + LoginOptions.VARIABLE
                    + " or a --password-file");
        }
        if (overwrite != (mode == LoadMode.OVERWRITE)) {
            throw Refusal.usage(
                    "--mode overwrite removes all of the target's rows, so it and --overwrite go only together");
        }

        Query parsed = query.parse();
        ScanOptions scan = scanOptions(parsed);
        LoadOptions load = new LoadOptions()
                .mode(mode)
                .into(into)
                .key(key)
                .dryRun(dryRun)
                .preSql(script(preSql))
                .postSql(script(postSql));
        boolean schema = !table.schemas.isEmpty() && table.name == null && parsed == null && table.objectId == null;
        if (!schema && !tables.isEmpty()) {
            throw Refusal.usage("--tables goes with --schema OWNER. One table is named with --table");
        }
        Function<OracleBackup, Table> finder = schema ? null : table.finder(parsed);
        BatchOptions batch =
                new BatchOptions().schemas(table.schemas).tables(tables).scan(scan);
        OpenOptions options = openOptions(given);
        try (LiveDatabase target = login.open(new LiveOptions());
                OracleBackup backup = sources.open(options)) {
            return report(
                    finder == null ? target.load(backup, batch, load) : target.load(finder.apply(backup), scan, load),
                    terminal);
        }
    }

    private ExitCode report(LoadResult result, Terminal terminal) {
        List<String> shown = dryRun ? result.statements() : List.of();
        print(result, () -> shown.forEach(sql -> terminal.printLines(sql.endsWith(";") ? sql : sql + ";")), terminal);
        result.notes().forEach(terminal::say);
        ExitCode code = ExitCode.DONE;
        for (LoadResult.Loaded loaded : result.tables()) {
            String summary = (dryRun ? "Would load " : "Loaded ") + loaded.target()
                    + (loaded.created() ? " (new): " : ": ")
                    + Words.number(loaded.inserted()) + " inserted"
                    + (mode == LoadMode.UPSERT ? " and " + Words.number(loaded.updated()) + " updated" : "")
                    + ", from " + ScanSummary.rows(loaded.scan()) + ".";
            code = conclude(loaded.scan(), summary, terminal) == ExitCode.DONE ? code : ExitCode.PARTIAL;
        }
        return code;
    }

    private static String script(@Nullable Path file) {
        try {
            return file == null ? "" : Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw Refusal.usage(file + " does not exist, or cannot be read as UTF-8");
        }
    }
}
