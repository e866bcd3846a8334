package io.github.unrman.live;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.sql.ResultSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads ranges of one table's rows in a session of its own, on one thread. */
public final class RangeReader implements AutoCloseable {
    private static final int FETCH_BYTES = 16 << 20;
    private static final int FEWEST_FETCH_ROWS = 10;
    private static final int MOST_FETCH_ROWS = 20_000;

    private final QuerySession session;
    private final ServerTable table;
    private final List<Fetch> fetches;
    private final OracleValues values;
    private final FetchedRows rows;

    public RangeReader(JdbcServer server, ServerTable table, List<Column> columns) {
        session = new QuerySession(server);
        this.table = table;
        fetches = columns.stream().map(Fetch::of).toList();
        values = server.values();
        rows = new FetchedRows(fetches, values);
    }

    /**
     * Gives the range's rows to the consumer, until that has {@code enough}.
     *
     * @param where SQL that the server tests each row by, or null
     * @param limit the most rows, or {@link Long#MAX_VALUE}
     */
    public void read(
            RowRange range,
            @Nullable String where,
            long limit,
            Consumer<ColumnBatch> consumer,
            BooleanSupplier enough) {
        int rowBytes = fetches.stream().mapToInt(Fetch::bytes).sum();
        int fetchRows = Math.max(FEWEST_FETCH_ROWS, Math.min(MOST_FETCH_ROWS, FETCH_BYTES / rowBytes));
        session.query(sql(range, where, limit), session.server.fetchRows(fetchRows), result -> {
            ResultSet unwrapped = values.unwrap(result);
            while (unwrapped.next()) {
                rows.add(unwrapped, table.hasRowIds());
                if (rows.isFull()) {
                    consumer.accept(rows.decode());
                    if (enough.getAsBoolean()) {
                        return false;
                    }
                }
            }
            consumer.accept(rows.decode());
            return true;
        });
    }

    @Override
    public void close() {
        session.close();
    }

    private String sql(RowRange range, @Nullable String where, long limit) {
        List<String> conditions = range.conditions();
        if (where != null) {
            conditions.add("(" + where + ")");
        }
        return "SELECT "
                + IntStream.of(Fetch.order(fetches))
                        .mapToObj(column -> fetches.get(column).expression())
                        .collect(Collectors.joining(", "))
                + (table.hasRowIds() ? ", ROWIDTOCHAR(ROWID)" : "")
                + " FROM " + table.source()
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
                + (limit == Long.MAX_VALUE ? "" : " FETCH FIRST " + limit + " ROWS ONLY");
    }
}
