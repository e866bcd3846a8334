package io.github.unrman;

import io.github.unrman.internal.options.Option;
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
    final Option.ParsedQuery parsed;

    private Query(Option.ParsedQuery parsed) {
        this.parsed = parsed;
    }

    /** Reads the text, or throws a {@link io.github.unrman.model.Refusal} that names what is not supported. */
    public static Query parse(String sql) {
        return new Query(new Option.ParsedQuery(sql, SelectParser.parse(sql)));
    }

    /** The name after FROM, as {@link OracleBackup#table(String)} takes it. */
    public String table() {
        return parsed.select().tableName();
    }
}
