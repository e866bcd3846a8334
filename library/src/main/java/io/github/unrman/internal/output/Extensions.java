package io.github.unrman.internal.output;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What the end of a file's name promises. */
public final class Extensions {
    /** Other spellings of our formats' own extensions. */
    private static final Map<String, Set<String>> ALSO = Map.of(
            "parquet", Set.of("parq", "pq"),
            "csv", Set.of("tsv", "txt"),
            "jsonl", Set.of("json", "ndjson", "txt"));

    /** A program that goes by the name would misread anything else under these. */
    private static final Set<String> KNOWN =
            Set.of(("parquet parq pq csv tsv txt json jsonl ndjson sql ctl xls xlsx xlsm xlsb"
                            + " ods orc avro arrow feather xml html yaml pdf db sqlite duckdb dmp gz zst bz2 xz zip 7z tar")
                    .split(" "));

    private Extensions() {}

    /** Refuses a name that promises another format. */
    public static void requireFit(String name, OutputFormat<?> format) {
        String own = format.extension();
        String extension = of(name).toLowerCase(Locale.ROOT);
        if (KNOWN.contains(extension)
                && !extension.equals(own)
                && !ALSO.getOrDefault(own, Set.of()).contains(extension)) {
            throw Refusal.usage(
                    name + " would hold " + own + ", not the " + extension + " that its name promises",
                    Remedy.other("End the name in ." + own
                            + ", or choose the format that it names: parquet, csv, jsonl, sql or sqlldr"));
        }
    }

    static String replace(String name, String extension) {
        String own = of(name);
        return name.substring(0, name.length() - own.length()) + (own.isEmpty() ? "." : "") + extension;
    }

    /** What follows the last dot of the name's last part, unless that dot starts the part. */
    static String of(String name) {
        int dot = name.lastIndexOf('.');
        return dot > Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1 ? name.substring(dot + 1) : "";
    }
}
