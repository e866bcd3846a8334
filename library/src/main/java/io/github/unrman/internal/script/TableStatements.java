package io.github.unrman.internal.script;

import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;

/** Makes the statements that change one row of a table. */
final class TableStatements {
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
}
