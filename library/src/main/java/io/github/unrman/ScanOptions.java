package io.github.unrman;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.scan.NumberFit;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeOverride;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which rows and columns of a table to read, and as what. Names follow Oracle's rules: unquoted means upper case. */
public final class ScanOptions extends OptionBuilder<ScanOptions> {

    /** The defaults. */
    public ScanOptions() {}

    /** The columns and rows of a query of this table, or null. It takes the place of {@link #select}. */
    public ScanOptions query(@Nullable Query query) {
        return with(Option.QUERY, query == null ? null : query.parsed);
    }

    /** Only these columns, in this order. Each entry is a name, or several with commas between them. */
    public ScanOptions select(List<String> columns) {
        return with(Option.SELECT, List.copyOf(columns));
    }

    /** All columns but these. Each entry may also be a pattern, {@code [[[PDB.]OWNER.]TABLE.]COLUMN} with wildcards. */
    public ScanOptions exclude(List<String> columns) {
        return with(Option.EXCLUDE, List.copyOf(columns));
    }

    /** Only these partitions or subpartitions. */
    public ScanOptions partitions(List<String> partitions) {
        return with(Option.PARTITIONS, List.copyOf(partitions));
    }

    /**
     * Other types for some columns, each as {@code NAME=TYPE}, such as {@code TOTAL=decimal(18,2)}. {@link
     * io.github.unrman.model.TypeOverride} has the choices. A value that does not fit is a bad value.
     */
    public ScanOptions columnTypes(List<String> columnTypes) {
        return with(Option.COLUMN_TYPES, List.copyOf(columnTypes));
    }

    /**
     * The type of every NUMBER that has no declared precision: {@code text}, which is the default; {@code double}; {@code
     * decimal(P,S)}; or {@code fit}, which reads those columns once more to find the narrowest type that holds each exactly.
     */
    public ScanOptions numbers(String type) {
        String name = type.strip().toLowerCase(Locale.ROOT);
        if (!name.equals("text") && !name.equals(NumberFit.FIT)) {
            TypeOverride.of(name, OracleType.of(OracleType.Kind.NUMBER), null);
        }
        return with(Option.NUMBERS, name);
    }

    /** The unit of every date and timestamp, or null for the coarsest that holds each column's digits. */
    public ScanOptions timestampUnit(@Nullable TimestampUnit timestampUnit) {
        return with(Option.TIMESTAMP_UNIT, timestampUnit);
    }

    /** Makes a bad value of a timestamp with digits finer than the chosen unit, in place of dropping them. */
    public ScanOptions exactTimestamps(boolean exactTimestamps) {
        return with(Option.EXACT_TIMESTAMPS, exactTimestamps);
    }

    /** A folder that takes each LOB as a file of any size, whose path in the folder its column then holds; or null. */
    public ScanOptions lobsTo(@Nullable Path folder) {
        return with(Option.LOBS_TO, folder == null ? null : LocalDestination.nameOf(folder));
    }

    /** Adds the column {@code _ROWID}. */
    public ScanOptions rowId(boolean rowId) {
        return with(Option.ROWID, rowId);
    }

    /** Adds the column {@code _IN_DOUBT}, which marks the rows that were taken as stored and may not be committed. */
    public ScanOptions rowState(boolean rowState) {
        return with(Option.ROW_STATE, rowState);
    }

    /** Counts bad values and gives them as null, in place of a refusal at the first. */
    public ScanOptions badValuesAsNull(boolean badValuesAsNull) {
        return with(Option.BAD_VALUES_AS_NULL, badValuesAsNull);
    }

    /** Only the first rows. Blocks past them are not read, and so not checked. */
    public ScanOptions limit(long rows) {
        if (rows < 0) {
            throw Refusal.usage("the number of rows is " + rows + "; give 0 or more");
        }
        return with(Option.LIMIT, rows);
    }
}
