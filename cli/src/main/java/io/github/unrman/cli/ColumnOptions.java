package io.github.unrman.cli;

import io.github.unrman.Format;
import io.github.unrman.ScanOptions;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.cli.terminal.Words;
import io.github.unrman.model.TimestampUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which of a table's columns to take, and as what. */
final class ColumnOptions {
    private static final int ORDER = 20;

    /** What to do with a value that is malformed, or that its type cannot hold. */
    enum OnBadValue {
        FAIL,
        NULL
    }

    @Option(names = "--select", paramLabel = "A,B", order = ORDER, description = "Only these columns, in this order.")
    List<String> select = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "A,B",
            order = ORDER,
            description = "All columns but these. A name may be a pattern, as 'HR.*.SALARY'.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--column-type",
            paramLabel = "NAME=TYPE",
            order = ORDER,
            description =
                    "Write a NUMBER as integer, double or decimal, a timestamp as text, or any column as its stored bytes. NAME may be a pattern. Repeat it"
                            + " for more columns.")
    List<String> columnTypes = new ArrayList<>();

    @Option(
            names = "--numbers",
            paramLabel = "TYPE",
            order = ORDER,
            description =
                    "For each NUMBER with no precision: text (the default), double or decimal(P,S). Except in diff and changes, also fit: the narrowest type that holds its values.")
    @Nullable
    String numbers;

    @Option(
            names = "--timestamp-unit",
            paramLabel = "UNIT",
            order = ORDER,
            description = "millis, micros or nanos, for all dates and timestamps. Finer digits are dropped.")
    @Nullable
    TimestampUnit timestampUnit;

    @Option(
            names = "--charset",
            paramLabel = "NAME",
            order = ORDER,
            description = "The character set that text is really in, as WE8MSWIN1252. Default: the database's, or"
                    + " AL32UTF8 with no dictionary.")
    @Nullable
    String charset;

    @Option(
            names = "--on-bad-value",
            paramLabel = "fail|null",
            order = ORDER,
            description =
                    "Stop at a value that is malformed or does not fit (the default), or count it as null and exit 5.")
    OnBadValue onBadValue = OnBadValue.FAIL;

    @Option(names = "--rowid", order = ORDER, description = "Add the column _ROWID.")
    boolean rowId;

    @Option(
            names = "--row-state",
            order = ORDER,
            description = "Add the column _IN_DOUBT, true in rows taken as stored that may not be committed.")
    boolean rowState;

    /** As text, 99 is greater than 100, which few users expect. */
    void tellOfNumbersAsText(long count, Format format, Terminal terminal) {
        if (count > 0 && numbers == null && format.extension().equals(Format.PARQUET.extension())) {
            terminal.say(Words.count(count, "NUMBER column") + " with no precision " + (count == 1 ? "is" : "are")
                    + " written as exact text. --numbers fit gives numeric types.");
        }
    }

    ScanOptions scanOptions() {
        return new ScanOptions()
                .select(select)
                .exclude(exclude)
                .columnTypes(columnTypes)
                .numbers(Objects.toString(numbers, "text"))
                .timestampUnit(timestampUnit)
                .badValuesAsNull(onBadValue == OnBadValue.NULL)
                .rowId(rowId)
                .rowState(rowState);
    }
}
