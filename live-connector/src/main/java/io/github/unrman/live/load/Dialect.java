package io.github.unrman.live.load;

import io.github.unrman.model.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between the kinds of target. */
public sealed interface Dialect permits OracleDialect, PostgresDialect {
    /**
     * Some rows, in the form that a dialect takes.
     *
     * @param copyText for PostgreSQL, whole lines in the text format of COPY
     * @param values for Oracle, each row's values
     */
    record Rows(List<byte[]> copyText, List<@Nullable Object[]> values, long bytes) {}

    /** Whether it takes its rows as the text of COPY. */
    boolean takesCopyText();

    /** Whether CREATE and DROP can be rolled back. If not, they commit. */
    boolean hasTransactionalDdl();

    /** The target's spelling of a name of Oracle's. */
    String spell(String name);

    /** The column that is created for one of the source's. */
    TargetColumn columnFor(Column column);

    /** The clauses that a new table of these columns needs after their list. */
    String storageOf(List<Column> source, List<TargetColumn> target);

    /** Where rows wait before they go into a table. */
    TargetName scratchFor(TargetName table);

    /** The statement that takes rows. */
    String writing(TargetName table, List<Column> source, List<TargetColumn> target);

    void write(Connection connection, String statement, List<Column> source, Rows rows) throws SQLException;

    /** Removes all rows, so that a rollback brings them back. Children come first in the list. */
    List<String> emptying(List<TargetName> tables);

    /** Sets some columns of the rows of {@code t} to those of the rows of {@code s} that they match. */
    String updating(TargetName table, TargetName scratch, String match, List<String> columns);

    /** What stands between the column list and the SELECT of an INSERT. */
    String insertClause();

    /** The statements of a user's script. */
    List<String> statementsOf(String script);
}
