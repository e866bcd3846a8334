package io.github.unrman;

import io.github.unrman.internal.query.Select;
import io.github.unrman.internal.query.SelectParser;

/**
 * {@code SELECT columns FROM table [WHERE ...] [FETCH FIRST n ROWS ONLY]}, with Oracle's rules.
 *
 * <pre>{@code
 * Query query = Query.parse("SELECT id, total FROM sales.orders WHERE total > 100");
 * backup.table(query.table()).scan(new ScanOptions().query(query)).export(Path.of("large.parquet"));
 * }</pre>
 */
public final class Query {
    final Select select;

    private Query(Select select) {
        this.select = select;
    }

    /** Reads the text, or throws a {@link io.github.unrman.model.Refusal} that names what is not supported. */
    public static Query parse(String sql) {
        return new Query(SelectParser.parse(sql));
    }

    /** The name after FROM, as {@link OracleBackup#table(String)} takes it. */
    public String table() {
        return select.tableName();
    }
}
