package io.github.unrman.cli;

import io.github.unrman.BatchOptions;
import io.github.unrman.Json;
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
final class LoadCommand extends Subcommand {
    private static final int ORDER = 14;

    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Mixin
    final LoginOptions login = new LoginOptions();

    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final QueryOption query = new QueryOption();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final RowOptions rows = new RowOptions();

    @Option(
            names = "--tables",
            paramLabel = "PATTERN",
            order = ORDER,
            description = "With --schema: only the tables that fit, as 'ORD*'.")
    List<String> tables = new ArrayList<>();

    @Option(
            names = "--into",
            paramLabel = "NAME",
            order = ORDER,
            description = "The target, as [SCHEMA.]TABLE, or for a whole --schema as SCHEMA. Default: the same name.")
    @Nullable
    String into;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            order = ORDER,
            description = "create (the default), append, missing, upsert or overwrite.")
    LoadOptions.Mode mode = LoadOptions.Mode.CREATE;

    @Option(
            names = "--key",
            paramLabel = "A,B",
            order = ORDER,
            description = "For missing and upsert: the columns that match rows. Default: the primary key.")
    List<String> key = new ArrayList<>();

    @Option(names = "--overwrite", order = ORDER, description = "Let --mode overwrite remove the target's rows.")
    boolean overwrite;

    @Option(names = "--dry-run", order = ORDER, description = "Print the statements and counts, and change nothing.")
    boolean dryRun;

    @Option(names = "--pre-sql", paramLabel = "FILE", order = ORDER, description = "SQL to run before the rows.")
    @Nullable
    Path preSql;

    @Option(names = "--post-sql", paramLabel = "FILE", order = ORDER, description = "SQL to run after the rows.")
    @Nullable
    Path postSql;

    /** Picocli's own message would repeat them, and one may be a password. */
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
        if (overwrite != (mode == LoadOptions.Mode.OVERWRITE)) {
            throw Refusal.usage(
                    "--mode overwrite removes all of the target's rows, so it and --overwrite go only together");
        }
        OpenOptions options = table.dictionary.applyTo(rows.applyTo(columns.applyTo(given)));
        Query parsed = query.parse();
        ScanOptions scan = rows.applyTo(columns.applyTo(new ScanOptions().query(parsed)));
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
        try (LiveDatabase target = login.open(new LiveOptions());
                OracleBackup backup = sources.open(options)) {
            return report(
                    finder != null
                            ? target.load(finder.apply(backup), scan, load)
                            : target.load(
                                    backup,
                                    new BatchOptions()
                                            .schemas(table.schemas)
                                            .tables(tables)
                                            .scan(scan),
                                    load),
                    terminal);
        }
    }

    private ExitCode report(LoadResult result, Terminal terminal) {
        if (json) {
            terminal.printLines(Json.of(result));
        } else if (dryRun) {
            result.statements().forEach(sql -> terminal.printLines(sql.endsWith(";") ? sql : sql + ";"));
            terminal.flush();
        }
        result.notes().forEach(terminal::say);
        ExitCode code = ExitCode.DONE;
        for (LoadResult.Loaded loaded : result.tables()) {
            code = ScanSummary.tellWhatIsMissing(loaded.scan(), terminal) == ExitCode.DONE ? code : ExitCode.PARTIAL;
            if (!quiet) {
                terminal.say((dryRun ? "Would load " : "Loaded ") + loaded.target()
                        + (loaded.created() ? " (new): " : ": ")
                        + Words.number(loaded.inserted()) + " inserted"
                        + (mode == LoadOptions.Mode.UPSERT ? " and " + Words.number(loaded.updated()) + " updated" : "")
                        + ", from " + ScanSummary.rows(loaded.scan()) + ".");
            }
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
