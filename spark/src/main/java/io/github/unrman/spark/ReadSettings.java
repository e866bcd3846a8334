package io.github.unrman.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.unrman.Indexes;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.Table;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The options of a read, by their names in lower case. */
record ReadSettings(Map<String, String> values) implements Serializable {
    static final List<String> NAMES = List.of(
            "table",
            "objectId",
            "columns",
            "pdb",
            "dbid",
            "database",
            "tag",
            "untilScn",
            "charset",
            "asStored",
            "partition",
            "exclude",
            "columnType",
            "wallet",
            "walletPasswordFile",
            "splitBytes");
    private static final long DEFAULT_SPLIT_BYTES = 128 << 20;

    static ReadSettings of(Map<String, String> options) {
        Map<String, String> values = new HashMap<>();
        options.forEach((name, value) -> {
            if (!name.matches("(?i)paths?") && NAMES.stream().noneMatch(name::equalsIgnoreCase)) {
                throw Refusal.usage("there is no option " + name + "; the options are " + String.join(", ", NAMES));
            }
            values.put(name.toLowerCase(Locale.ROOT), value);
        });
        ReadSettings settings = new ReadSettings(Map.copyOf(values));
        boolean byId = settings.get("objectId") != null;
        if (byId == (settings.get("table") != null) || byId != (settings.get("columns") != null)) {
            throw Refusal.usage("give the option table, or the options objectId and columns");
        }
        return settings;
    }

    /** Spark passes one path as it is, and several as a JSON array. */
    List<String> paths() {
        List<String> paths = new ArrayList<>(list("path"));
        try {
            paths.addAll(List.of(new ObjectMapper().readValue(values.getOrDefault("paths", "[]"), String[].class)));
        } catch (IOException e) {
            throw Refusal.usage("the option paths is not a JSON array of paths");
        }
        if (paths.isEmpty()) {
            throw Refusal.usage("give load() the files, folders or globs of the backup");
        }
        return paths;
    }

    WalletFiles wallets(Configuration hadoop) {
        return WalletFiles.find(
                list("wallet").stream()
                        .flatMap(text -> Stream.of(text.split(",", 0)))
                        .toList(),
                get("walletPasswordFile"),
                hadoop);
    }

    OpenOptions openOptions(Indexes indexes) {
        return new OpenOptions()
                .threads(1)
                .indexes(indexes)
                .dbid(number("dbid"))
                .database(get("database"))
                .tag(get("tag"))
                .untilScn(number("untilScn"))
                .pdb(get("pdb"))
                .charset(get("charset"))
                .asStored(asStored());
    }

    Table table(OracleBackup backup) {
        Long objectId = number("objectId");
        return objectId == null
                ? backup.table(Objects.requireNonNull(get("table")))
                : backup.table(objectId, Objects.requireNonNull(get("columns")), null);
    }

    /**
     * The options of a scan.
     *
     * @param moreTypes overrides beside the user's
     */
    ScanOptions scanOptions(String... moreTypes) {
        List<String> types = new ArrayList<>();
        list("columnType").forEach(text -> types.addAll(List.of(text.split(";", 0))));
        types.addAll(List.of(moreTypes));
        return new ScanOptions()
                .timestampUnit(TimestampUnit.MICROS)
                .exactTimestamps(true)
                .partitions(list("partition"))
                .exclude(list("exclude"))
                .columnTypes(types);
    }

    private boolean asStored() {
        String text = values.getOrDefault("asstored", "false").strip();
        if (!text.matches("(?i)true|false")) {
            throw Refusal.usage("the option asStored is " + text + "; give true or false");
        }
        return Boolean.parseBoolean(text);
    }

    long splitBytes() {
        return Math.max(1, Objects.requireNonNullElse(number("splitBytes"), DEFAULT_SPLIT_BYTES));
    }

    private @Nullable String get(String name) {
        return values.get(name.toLowerCase(Locale.ROOT));
    }

    private List<String> list(String name) {
        return Stream.ofNullable(get(name)).toList();
    }

    private @Nullable Long number(String name) {
        String text = get(name);
        try {
            return text == null ? null : Long.valueOf(text.strip());
        } catch (NumberFormatException e) {
            throw Refusal.usage("the option " + name + " is " + text + "; give a whole number");
        }
    }
}
