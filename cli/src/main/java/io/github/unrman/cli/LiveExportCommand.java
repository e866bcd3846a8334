package io.github.unrman.cli;

import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.OpenOptions;
import io.github.unrman.Query;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What {@code export} is when it has {@code --jdbc}: it has no sources, and none of the options that go with them. */
@Command(description = "Write a table of a running database, as of one SCN.", footer = """
                  unrman export --jdbc jdbc:oracle:thin:@//db:1521/shop --driver ojdbc17.jar \\
                      --user reader --table SALES.ORDERS -o orders.parquet
                """)
final class LiveExportCommand extends LiveCommand {
    @Mixin
    final QueryOption query = new QueryOption();

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Mixin
    final FormatOptions formats = new FormatOptions();

    static boolean isAskedFor(String... args) {
        return Stream.of(args).anyMatch(word -> word.equals("--jdbc") || word.startsWith("--jdbc="));
    }

    /** Refuses a URL with a password before any message can repeat it, whichever command or option it was given to. */
    static void checkUrls(String... args) {
        for (String word : args) {
            String value = word.replaceFirst("^-[-\\w]+=", "").strip();
            if (value.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())) {
                LiveDatabase.checkUrl(value);
            }
        }
    }

    @Override
    List<String> uselessOptions() {
        return List.of("--charset", "--row-state");
    }

    @Override
    ExitCode run(OpenOptions options, Terminal terminal) {
        Query parsed = query.parse();
        ScanOptions scan = columns.scanOptions().query(parsed);
        String name = tableName(parsed);
        ScanOutput out = ScanOutput.of(this, output, formats, terminal);
        try (LiveDatabase database =
                login.open(new LiveOptions(options.overwrite(output.overwrite).threads(threads)))) {
            return out.write(database.scan(name, scan));
        }
    }

    private String tableName(@Nullable Query parsed) {
        requireNoOthers("export");

        if (parsed != null && table == null) {
            return parsed.table();
        } else if (parsed == null && table != null) {
            return table;
        }
        throw Refusal.usage("give either --table or --query");
    }
}
