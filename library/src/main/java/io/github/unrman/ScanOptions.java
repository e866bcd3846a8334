package io.github.unrman;

import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.scan.BatchStage;
import io.github.unrman.internal.scan.ExtraColumn;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which rows and columns of a table to read, and as what. Names follow Oracle's rules: unquoted means upper case. */
public final class ScanOptions {
    List<String> select = List.of();
    List<String> exclude = List.of();
    List<String> partitions = List.of();
    List<String> columnTypes = List.of();

    @Nullable
    TimestampUnit timestampUnit;

    @Nullable
    Path lobFolder;

    @Nullable
    Query query;

    boolean rowId;
    boolean exactTimestamps;
    private boolean rowState;
    private boolean badValuesAsNull;
    private long limit = Long.MAX_VALUE;

    /** The columns and rows of a query of this table, or null. It takes the place of {@link #select}. */
    public ScanOptions query(@Nullable Query query) {
        this.query = query;
        return this;
    }

    /** Only these columns, in this order. Each entry is a name, or several with commas between them. */
    public ScanOptions select(List<String> columns) {
        select = List.copyOf(columns);
        return this;
    }

    /** All columns but these. */
    public ScanOptions exclude(List<String> columns) {
        exclude = List.copyOf(columns);
        return this;
    }

    /** Only these partitions or subpartitions. */
    public ScanOptions partitions(List<String> partitions) {
        this.partitions = List.copyOf(partitions);
        return this;
    }

    /**
     * Other types for some columns, each as {@code NAME=TYPE}, such as {@code TOTAL=decimal(18,2)}. {@link
     * io.github.unrman.model.TypeOverride} has the choices. A value that does not fit is a bad value.
     */
    public ScanOptions columnTypes(List<String> columnTypes) {
        this.columnTypes = List.copyOf(columnTypes);
        return this;
    }

    /** The unit of every date and timestamp, or null for the coarsest that holds each column's digits. */
    public ScanOptions timestampUnit(@Nullable TimestampUnit timestampUnit) {
        this.timestampUnit = timestampUnit;
        return this;
    }

    /** Makes a bad value of a timestamp with digits finer than the chosen unit, in place of dropping them. */
    public ScanOptions exactTimestamps(boolean exactTimestamps) {
        this.exactTimestamps = exactTimestamps;
        return this;
    }

    /** A folder that takes each LOB as a file of any size, whose path in the folder its column then holds; or null. */
    public ScanOptions lobsTo(@Nullable Path folder) {
        lobFolder = folder;
        return this;
    }

    /** Whether these options suit any table, and take the whole of it. */
    boolean takeWholeTables() {
        return Stream.of(select, exclude, partitions, columnTypes).allMatch(List::isEmpty)
                && query == null
                && limit == Long.MAX_VALUE;
    }

    /** What the values of a whole table depend on. */
    List<@Nullable Object> effects() {
        Path lobs = lobFolder == null ? null : lobFolder.toAbsolutePath().normalize();
        return Arrays.asList(timestampUnit, exactTimestamps, lobs, rowId, rowState, badValuesAsNull);
    }

    /** Adds the column {@code _ROWID}. */
    public ScanOptions rowId(boolean rowId) {
        this.rowId = rowId;
        return this;
    }

    /** Adds the column {@code _IN_DOUBT}, which marks the rows that were taken as stored and may not be committed. */
    public ScanOptions rowState(boolean rowState) {
        this.rowState = rowState;
        return this;
    }

    /** Counts bad values and gives them as null, in place of a refusal at the first. */
    public ScanOptions badValuesAsNull(boolean badValuesAsNull) {
        this.badValuesAsNull = badValuesAsNull;
        return this;
    }

    /** Only the first rows. Blocks past them are not read, and so not checked. */
    public ScanOptions limit(long rows) {
        if (rows < 0) {
            throw Refusal.usage("the number of rows is " + rows + "; give 0 or more");
        }
        limit = rows;
        return this;
    }

    Stages stagesOver(List<Column> decoded, @Nullable Condition where, List<BatchStage> first) {
        List<BatchStage> stages = new ArrayList<>(first);
        if (rowId) {
            stages.add(ExtraColumn.ROWID);
        }
        if (rowState) {
            stages.add(ExtraColumn.IN_DOUBT);
        }
        long most = query == null ? limit : Math.min(limit, query.select.limit());
        return new Stages(decoded, where, stages, most, badValuesAsNull);
    }
}
