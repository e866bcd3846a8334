package io.github.unrman.internal.script;

import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the statements that change one row of a table. */
final class TableStatements {
    private static final Set<Kind> INCOMPARABLE = Set.of(
            Kind.LONG,
            Kind.LONG_RAW,
            Kind.CLOB,
            Kind.NCLOB,
            Kind.BLOB,
            Kind.BFILE,
            Kind.XMLTYPE,
            Kind.JSON,
            Kind.VECTOR,
            Kind.OBJECT);

    private final String table;
    private final List<Column> columns;
    private final List<String> names;
    private final List<ValueText> spellings;

    TableStatements(String table, List<Column> columns) {
        columns.forEach(OracleSyntax::requireLoadable);
        this.table = table;
        this.columns = columns;
        names = columns.stream().map(column -> OracleSyntax.name(column.name())).toList();
        spellings = columns.stream().map(ValueText::of).toList();
    }

    /** The values are the batch's vectors from {@code first} on. */
    Statement insert(ColumnBatch batch, int first, int row) {
        Statement insert = new Statement().add("INSERT INTO " + table + " (");
        for (int i = 0; i < names.size(); i++) {
            insert.add(names.get(i) + (i + 1 < names.size() ? ", " : ") VALUES ("));
        }
        for (int i = 0; i < names.size(); i++) {
            insert.value(columns.get(i), spellings.get(i), batch.vector(first + i), row)
                    .add(i + 1 < names.size() ? ", " : ")");
        }
        return insert;
    }

    /** Deletes the row that has the values from {@code first} on. */
    Statement delete(ColumnBatch batch, int first, int row, List<String> key) {
        return where(new Statement().add("DELETE FROM " + table), batch, first, row, key);
    }

    /** Gives the row that has the values from {@code first} on those from {@code wanted} on. Null if none differs. */
    @Nullable
    Statement update(ColumnBatch batch, int first, int wanted, int row, List<String> key) {
        Statement update = null;
        for (int i = 0; i < names.size(); i++) {
            if (!Objects.equals(text(batch, first, i, row), text(batch, wanted, i, row))) {
                update = update == null ? new Statement().add("UPDATE " + table + " SET ") : update.add(", ");
                update.add(names.get(i) + " = ").value(columns.get(i), spellings.get(i), batch.vector(wanted + i), row);
            }
        }
        return update == null ? null : where(update, batch, first, row, key);
    }

    /** By now a ROWID may be another row's, so the values must fit too. */
    private Statement where(Statement statement, ColumnBatch batch, int first, int row, List<String> key) {
        String joint = " WHERE ";
        if (key.isEmpty()) {
            statement.add(joint + "ROWID = '" + batch.rowId(row) + "'");
            joint = " AND ";
        }
        for (int i = 0; i < names.size(); i++) {
            Column column = columns.get(i);
            if (key.isEmpty() ? !INCOMPARABLE.contains(column.oracleType().kind()) : key.contains(column.name())) {
                statement.add(joint + names.get(i));
                joint = " AND ";
                if (batch.vector(first + i).nulls()[row]) {
                    statement.add(" IS NULL");
                } else {
                    statement.add(" = ").value(column, spellings.get(i), batch.vector(first + i), row);
                }
            }
        }
        return statement.ofOneRow();
    }

    private @Nullable String text(ColumnBatch batch, int first, int column, int row) {
        ColumnVector vector = batch.vector(first + column);
        return vector.nulls()[row] ? null : spellings.get(column).text(vector, row);
    }
}
