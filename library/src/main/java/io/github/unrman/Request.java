package io.github.unrman;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.filter.RowFilter;
import io.github.unrman.internal.names.ColumnChoice;
import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.query.Projection;
import io.github.unrman.internal.query.Select;
import io.github.unrman.internal.scan.BatchStage;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What some options ask of a table with these columns, wherever its rows come from.
 *
 * @param selected how many of the decoded columns are given out; only the WHERE needs those after them
 */
record Request(Stages stages, int selected, List<String> notes) {
    static Request of(ScanOptions options, List<TableColumn> declared, boolean lobsAsPaths) {
        if (options.query != null) {
            return of(options, options.query.select, declared, lobsAsPaths);
        }
        ColumnChoice choice = new ColumnChoice(declared, options.select, options.exclude);
        List<Column> decoded =
                choice.columns(options.timestampUnit, options.exactTimestamps, options.columnTypes, lobsAsPaths);
        return new Request(options.stagesOver(decoded, null, List.of()), decoded.size(), choice.notes());
    }

    private static Request of(ScanOptions options, Select select, List<TableColumn> declared, boolean lobsAsPaths) {
        if (!options.select.isEmpty()) {
            throw Refusal.usage("the query names its own columns, so leave out --select");
        }
        if (select.countName() != null) {
            throw Refusal.usage("COUNT(*) is not supported");
        }
        Condition where = select.where();
        if (lobsAsPaths && (where != null || select.limit() != Long.MAX_VALUE)) {
            throw Refusal.usage(
                    "--lobs-to would also write the LOBs of rows that the query drops; leave out one of them");
        }
        List<String> notes = new ArrayList<>();
        Projection projection = Projection.of(select.items(), declared, options.exclude, notes);
        List<String> needed = Stream.concat(
                        projection.items().stream().map(Select.Item::column),
                        where == null ? Stream.empty() : where.columns())
                .distinct()
                .map(Identifiers::quote)
                .toList();
        List<Column> decoded = new ColumnChoice(declared, needed, List.of())
                .columns(options.timestampUnit, options.exactTimestamps, options.columnTypes, lobsAsPaths);
        if (where != null) {
            RowFilter.check(where, decoded);
        }
        long selected =
                projection.items().stream().map(Select.Item::column).distinct().count();
        return new Request(options.stagesOver(decoded, where, List.<BatchStage>of(projection)), (int) selected, notes);
    }
}
