package io.github.unrman.internal.changes;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.model.Column;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.RowEvent;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The columns of a table's changes: what happened and when, then the row, then maybe its old values. */
public final class ChangeColumns {
    private static final String OLD_VALUE_PREFIX = "_BEFORE_";

    private final List<Column> table;
    private final List<Column> all = new ArrayList<>();
    private final int eventColumns;
    private final boolean withOlder;
    private final long perSecond;

    public ChangeColumns(List<Column> table, boolean withOlder, @Nullable TimestampUnit unit) {
        this.table = table;
        this.withOlder = withOlder;
        for (DeclaredColumn column :
                ColumnList.parse("\"_OP\" VARCHAR2(8), \"_SCN\" NUMBER(18), \"_COMMIT_SCN\" NUMBER(18),"
                        + " \"_COMMIT_TIME\" DATE, \"_XID\" VARCHAR2(22), \"_ROWID\" ROWID")) {
            all.add(new Column(column.name(), column.type(), TypeMapping.of(column.type(), unit)));
        }
        eventColumns = all.size();
        perSecond = (unit == null ? TimestampUnit.MILLIS : unit).perSecond();
        all.addAll(table);
        all.addAll(withOlder ? older(table) : List.of());
    }

    /** The columns for an update's old values. */
    public static List<Column> older(List<Column> table) {
        return table.stream()
                .map(column -> new Column(OLD_VALUE_PREFIX + column.name(), column.oracleType(), column.type()))
                .toList();
    }

    public List<Column> all() {
        return List.copyOf(all);
    }

    void read(ChangeScan scan, long first, Consumer<ColumnBatch> consumer) {
        scan.run(first, table, withOlder, (rows, events) -> consumer.accept(join(rows, events)));
    }

    private ColumnBatch join(ColumnBatch rows, List<RowEvent> events) {
        List<ColumnVector> vectors = new ArrayList<>();
        all.subList(0, eventColumns).forEach(column -> vectors.add(ColumnVector.of(column.type(), rows.capacity())));
        for (int row = 0; row < events.size(); row++) {
            RowEvent event = events.get(row);
            setText(vectors.get(0), row, event.kind().name());
            ((LongVector) vectors.get(1)).values()[row] = event.scn();
            ((LongVector) vectors.get(2)).values()[row] = event.commit().scn();
            ((LongVector) vectors.get(3)).values()[row] =
                    event.commit().time().toEpochSecond(ZoneOffset.UTC) * perSecond;
            setText(vectors.get(4), row, Objects.toString(event.xid(), null));
            setText(vectors.get(5), row, event.hasRowId() ? rows.rowId(row) : null);
        }
        for (int column = 0; column < rows.columns().size(); column++) {
            vectors.add(rows.vector(column));
        }
        return rows.view(all, vectors);
    }

    private static void setText(ColumnVector vector, int row, @Nullable String text) {
        ((BytesVector) vector).setText(row, Objects.toString(text, ""));
        if (text == null) {
            vector.setNull(row);
        }
    }
}
