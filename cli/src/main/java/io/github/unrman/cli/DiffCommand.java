package io.github.unrman.cli;

import io.github.unrman.DiffOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.PointInTime;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write the rows in which a table differs between two backups or moments.", footer = """
          unrman diff /backup --table SALES.ORDERS --from yesterday -o lost.parquet
          unrman diff /backup -t SALES.ORDERS --from MONDAY --to TUESDAY \\
              --key ORDER_ID --before -o night.csv
        """)
final class DiffCommand extends RowChangesCommand {
    private static final Pattern TAG = Pattern.compile("(?i)(tag *[:=] *)?([a-z_][\\w$#-]*)|tag *[:=] *(.+)");

    @Option(
            names = "--from",
            required = true,
            paramLabel = "MOMENT",
            description =
                    "The earlier moment: a backup's tag, a time or an SCN. Archived logs meet it exactly; without them it means the newest backup up to it.")
    String from = "";

    @Option(names = "--to", paramLabel = "MOMENT", description = "The later moment. Default: the newest backup.")
    @Nullable
    String to;

    @Option(
            names = "--key",
            paramLabel = "A,B",
            description = "The columns that identify a row. Default: the primary key, or else the ROWID.")
    List<String> key = new ArrayList<>();

    @Override
    List<String> uselessOptions() {
        return List.of(
                "--as-of",
                "--salvage",
                "--dictionary",
                "--row-state",
                "--tag",
                "--until",
                "--object-id",
                "--columns",
                "--datafile");
    }

    @Override
    Function<OracleBackup, Scan> changes(ScanOptions scan) {
        String name = table.named(null);
        if (name == null) {
            throw Refusal.usage("name a table with --table OWNER.NAME");
        }
        DiffOptions paired = new DiffOptions().key(key).before(before);
        DiffOptions since = at("--from", from, paired::from, paired::fromTag);
        DiffOptions moments = to == null ? since : at("--to", to, since::to, since::toTag);
        return backup -> backup.diff(name, moments, scan);
    }

    /** A word that is no moment is a tag, and so is whatever follows {@code tag:}. */
    private static DiffOptions at(
            String option, String typed, Function<PointInTime, DiffOptions> moment, Function<String, DiffOptions> tag) {
        try {
            return moment.apply(Moment.point(option, typed));
        } catch (Refusal noMoment) {
            Matcher word = TAG.matcher(typed.strip());
            if (!word.matches()) {
                throw noMoment;
            }
            return tag.apply(Objects.requireNonNullElse(word.group(2), word.group(3)));
        }
    }
}
