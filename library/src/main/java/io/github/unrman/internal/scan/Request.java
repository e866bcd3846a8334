package io.github.unrman.internal.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.internal.filter.RowFilter;
import io.github.unrman.internal.names.ColumnChoice;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.query.Select;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.TypeOverride;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some options ask of a table, wherever its rows come from.
 *
 * @param selected how many of the decoded columns are given out; only the WHERE needs those after them
 * @param countName the heading of COUNT(*), if the rows are only to be counted
 */
public record Request(
        Stages stages,
        int selected,
        List<String> notes,
        Map<String, String> choices,
        @Nullable String countName) implements Serializable {
    private static final Set<Kind> SHORT_KINDS = Set.of(Kind.NUMBER, Kind.DATE, Kind.VARCHAR2, Kind.CHAR, Kind.RAW);

    public static Request of(Options options, List<ColumnDefinition> declared, boolean lobsAsPaths) {
        if (lobsAsPaths && options.get(Option.FORMAT).isForOracle()) {
            throw Refusal.usage(
                    "Oracle would be given the paths of the LOBs in place of their content",
                    Remedy.omit(Setting.LOBS_TO));
        }
        Option.ParsedQuery query = options.find(Option.QUERY);
        if (query != null) {
            return of(options, query.select(), declared, lobsAsPaths);
        }
        ColumnChoice choice = new ColumnChoice(declared, options.get(Option.SELECT), options.get(Option.EXCLUDE));
        return over(options, typed(options, choice, lobsAsPaths), choice.notes());
    }

    /** Of columns that have been chosen and typed already. */
    public static Request over(Options options, List<Column> columns, List<String> notes) {
        requireDistinct(columns);
        return new Request(stages(options, columns, null, List.of()), columns.size(), notes, options.choices(), null);
    }

    /** Refuses a table that has a column with the name of one that is added. */
    static void requireDistinct(List<Column> columns) {
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw Refusal.usage(
                        "the table has its own column " + column.name(),
                        Remedy.use(Setting.EXCLUDE, Identifiers.quote(column.name()), ""));
            }
        }
    }

    public Request noting(List<String> more) {
        return new Request(
                stages, selected, Stream.concat(notes.stream(), more.stream()).toList(), choices, countName);
    }

    /** The outcome of rows that are exact. */
    public ScanOutcome exact(TableOrigin origin, Checkpoint moment, @Nullable Long fromScn, List<SplitCounts> splits) {
        return exact(origin, moment, fromScn, splits, stages.badValues(splits));
    }

    /** The same, where the bad values were met before the rows came to its stages. */
    public ScanOutcome exact(
            TableOrigin origin,
            Checkpoint moment,
            @Nullable Long fromScn,
            List<SplitCounts> splits,
            Map<String, Long> badValues) {
        return new ScanOutcome(
                origin,
                splits.stream().mapToLong(SplitCounts::rows).sum(),
                moment.scn(),
                moment.time(),
                ScanOutcome.RowState.EXACT,
                0,
                List.of(),
                badValues,
                notes,
                choices,
                fromScn);
    }

    private static Request of(Options options, Select select, List<ColumnDefinition> declared, boolean lobsAsPaths) {
        if (options.isSet(Option.SELECT)) {
            throw Refusal.usage("the query names its own columns", Remedy.omit(Setting.SELECT));
        }
        Condition where = select.where();
        if (lobsAsPaths && (where != null || select.limit() != Long.MAX_VALUE || select.countName() != null)) {
            throw Refusal.usage(
                    "the LOBs of rows that the query drops would be written too",
                    Remedy.omit(Setting.LOBS_TO),
                    Remedy.omit(Setting.QUERY));
        }
        List<String> notes = new ArrayList<>();
        Projection projection = Projection.of(select.items(), declared, options.get(Option.EXCLUDE), notes);
        List<String> selected = select.countName() == null
                ? projection.items().stream()
                        .map(Select.Item::column)
                        .distinct()
                        .toList()
                : List.of(cheapest(declared));
        List<String> needed = Stream.concat(selected.stream(), where == null ? Stream.empty() : where.columns())
                .distinct()
                .map(Identifiers::quote)
                .toList();
        List<Column> decoded = typed(options, new ColumnChoice(declared, needed, List.of()), lobsAsPaths);
        if (where != null) {
            RowFilter.check(where, decoded);
        }
        long most = select.countName() == null ? options.get(Option.LIMIT) : Long.MAX_VALUE;
        Options limited = options.with(Option.LIMIT, Math.min(most, select.limit()));
        return new Request(
                stages(limited, decoded, where, List.<BatchStage>of(projection)),
                selected.size(),
                notes,
                options.choices(),
                select.countName());
    }

    /** Rows are read for some column, even where they are only counted. */
    private static String cheapest(List<ColumnDefinition> declared) {
        return declared.stream()
                .min(Comparator.comparing((ColumnDefinition column) -> column.virtual() || column.refusal() != null)
                        .thenComparing(
                                column -> !SHORT_KINDS.contains(column.type().kind())))
                .orElseThrow(() -> Refusal.usage("it has no column to read"))
                .name();
    }

    private static List<Column> typed(Options options, ColumnChoice choice, boolean lobsAsPaths) {
        return choice.columns(
                options.find(Option.TIMESTAMP_UNIT),
                options.get(Option.EXACT_TIMESTAMPS),
                options.get(Option.COLUMN_TYPES),
                lobsAsPaths,
                type -> usualType(type, options));
    }

    /** The type of a column for which the user has named none. */
    private static ColumnType usualType(OracleType type, Options options) {
        ColumnType mapped = TypeMapping.of(type, options.find(Option.TIMESTAMP_UNIT));
        String numbers = options.get(Option.NUMBERS);
        if (numbers.equals(NumberFit.FIT)) {
            throw Refusal.usage("numbers can be fitted only to a table's own rows", Remedy.omit(Setting.NUMBERS));
        } else if (TypeMapping.isNumberAsText(new Column("", type, mapped))) {
            return TypeOverride.of(numbers, type, null);
        }
        // Nanoseconds end in the year 2262, and text does not.
        boolean loses = type.kind() == Kind.TIMESTAMP_WITH_TIME_ZONE
                || (type.kind() == Kind.TIMESTAMP
                        && mapped instanceof ColumnType.Timestamp time
                        && time.unit() == TimestampUnit.NANOS);
        boolean whole =
                options.get(Option.WHOLE_TIMES) || options.get(Option.FORMAT).isForOracle();
        // Only Parquet has a place for the coordinate system that WKB leaves out.
        if (mapped instanceof ColumnType.Geometry
                && (whole
                        || options.get(Option.WHOLE_GEOMETRY)
                        || !(options.get(Option.FORMAT) instanceof ParquetFormat))) {
            return TypeMapping.nested(type, null);
        }
        return whole && loses ? ColumnType.Simple.STRING : mapped;
    }

    private static Stages stages(
            Options options, List<Column> decoded, @Nullable Condition where, List<BatchStage> first) {
        List<BatchStage> stages = new ArrayList<>(first);
        if (options.get(Option.ROWID)) {
            stages.add(ExtraColumn.ROWID);
        }
        if (options.get(Option.ROW_STATE)) {
            stages.add(ExtraColumn.IN_DOUBT);
        }
        return new Stages(decoded, where, stages, options.get(Option.LIMIT), options.get(Option.BAD_VALUES_AS_NULL));
    }
}
