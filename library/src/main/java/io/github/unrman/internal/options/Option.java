package io.github.unrman.internal.options;

import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.query.Select;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.rman.IndexStore;
import io.github.unrman.rman.index.Seeking;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The key of one option. An option counts in a batch's fingerprint unless it is declared not to, so its values must
 * tell their effect by {@code toString}.
 */
public final class Option<T> {
    public static final Option<Integer> THREADS = incidental("threads", 0);
    public static final Option<ProgressListener> PROGRESS = incidental("progress", new ProgressListener() {});
    public static final Option<IndexStore> CACHE = incidental("cacheFolder", null);
    public static final Option<IndexStore> INDEXES = incidental("indexes", null);
    /** The launcher sets the property to learn from its small sample which classes a large backup needs. */
    public static final Option<Seeking> SEEKING =
            incidental("seeking", Boolean.getBoolean("unrman.rehearsal") ? Seeking.ALWAYS : Seeking.USUAL);

    public static final Option<Boolean> OVERWRITE = incidental("overwrite", false);
    public static final Option<Boolean> RESUME = incidental("resume", false);
    public static final Option<Boolean> HASH_SOURCES = incidental("hashSources", true);
    public static final Option<String> MANIFEST = incidental("manifest", null);

    public static final Option<MasterKeys> WALLETS = incidental("wallets", null);

    // These choose sources, backups and tables. The fingerprint has what they chose, however that was typed.
    public static final Option<Long> DBID = incidental("dbid", null);
    public static final Option<String> DATABASE = incidental("database", null);
    public static final Option<String> TAG = incidental("tag", null);
    public static final Option<Long> UNTIL_SCN = incidental("untilScn", null);
    public static final Option<LocalDateTime> UNTIL_TIME = incidental("untilTime", null);
    public static final Option<RecoveryTarget> AS_OF = incidental("asOf", null);
    public static final Option<String> PDB = incidental("pdb", null);
    public static final Option<List<String>> DICTIONARY = incidental("dictionary", List.of());
    public static final Option<List<String>> SCHEMAS = incidental("schemas", List.of());
    public static final Option<List<String>> TABLES = incidental("tables", List.of());
    public static final Option<List<String>> SKIP = incidental("skip", List.of());

    public static final Option<String> CHARSET = of("charset", null);
    public static final Option<Boolean> AS_STORED = of("asStored", false);
    public static final Option<Boolean> SALVAGE = of("salvage", false);
    public static final Option<Boolean> DELETED = of("deleted", false);

    public static final Option<ParsedQuery> QUERY = choice("query", null, "query");
    public static final Option<List<String>> SELECT = choice("select", List.of(), "select");
    public static final Option<List<String>> EXCLUDE = choice("exclude", List.of(), "exclude");
    public static final Option<List<String>> PARTITIONS = choice("partitions", List.of(), "partitions");
    public static final Option<List<String>> COLUMN_TYPES = choice("columnTypes", List.of(), "column_types");
    public static final Option<Long> LIMIT = choice("limit", Long.MAX_VALUE, "limit");
    public static final Option<TimestampUnit> TIMESTAMP_UNIT = of("timestampUnit", null);
    public static final Option<Boolean> EXACT_TIMESTAMPS = of("exactTimestamps", false);
    /** Gives as text the timestamps that would lose their zone, or that nanoseconds may not reach. */
    public static final Option<Boolean> WHOLE_TIMES = of("wholeTimes", false);
    /** Gives a geometry as its attributes, which keep its SRID and all its digits. */
    public static final Option<Boolean> WHOLE_GEOMETRY = of("wholeGeometry", false);

    public static final Option<String> NUMBERS = of("numbers", "text");
    public static final Option<String> LOBS_TO = of("lobsTo", null);
    public static final Option<Boolean> ROWID = of("rowId", false);
    public static final Option<Boolean> ROW_STATE = of("rowState", false);
    public static final Option<Boolean> BAD_VALUES_AS_NULL = of("badValuesAsNull", false);

    public static final Option<RecoveryTarget> FROM = of("from", null);
    public static final Option<RecoveryTarget> TO = of("to", RecoveryTarget.LATEST);
    public static final Option<Boolean> BEFORE = of("before", false);

    public static final Option<OutputFormat<?>> FORMAT = of("format", ParquetFormat.DEFAULT);
    public static final Option<String> PARTITION_BY = of("partitionBy", null);
    public static final Option<Long> MAX_FILE_BYTES = of("maxFileBytes", Long.MAX_VALUE);

    /** A query with its text. */
    public record ParsedQuery(String text, Select select) {
        @Override
        public String toString() {
            return text;
        }
    }

    final String setter;
    final @Nullable T byDefault;
    final boolean fingerprinted;

    /** The key in footers and manifests of an option that narrows a table or changes its columns. */
    final @Nullable String recordedAs;

    private Option(String setter, @Nullable T byDefault, boolean fingerprinted, @Nullable String recordedAs) {
        this.setter = setter;
        this.byDefault = byDefault;
        this.fingerprinted = fingerprinted;
        this.recordedAs = recordedAs;
    }

    public static <T> Option<T> of(String setter, @Nullable T byDefault) {
        return new Option<>(setter, byDefault, true, null);
    }

    /** An option that does not change the output, so that the fingerprint leaves it out. */
    public static <T> Option<T> incidental(String setter, @Nullable T byDefault) {
        return new Option<>(setter, byDefault, false, null);
    }

    private static <T> Option<T> choice(String setter, @Nullable T byDefault, String recordedAs) {
        return new Option<>(setter, byDefault, true, recordedAs);
    }
}
