package io.github.unrman.cli;

import io.github.unrman.Query;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A table, its columns and its rows, in SQL. */
final class QueryOption {
    @Option(
            names = "--query",
            paramLabel = "SQL",
            description = "In place of --table: SELECT columns FROM table [WHERE ...] [FETCH FIRST n ROWS ONLY].")
    @Nullable
    String sql;

    @Nullable
    Query parse() {
        return sql == null ? null : Query.parse(sql);
    }
}
