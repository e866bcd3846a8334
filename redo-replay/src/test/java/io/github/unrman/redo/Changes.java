package io.github.unrman.redo;

import io.github.unrman.decoder.Rows;
import io.github.unrman.model.Column;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.RowEvent;
import io.github.unrman.redo.change.TableLife;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A table's changes as text. */
final class Changes {
    private Changes() {}

    static List<String> read(Recovery recovery, TableLife life, long from, long to, boolean withOlder) {
        List<Column> columns = life.table().columns().stream()
                .map(column -> new Column(column.name(), column.type(), TypeMapping.of(column.type(), null)))
                .toList();
        List<String> lines = new ArrayList<>();
        try (ChangeScan scan = new ChangeScan(recovery, life, file -> true, from, to)) {
            scan.run(scan.firstWhole(), columns, withOlder, (batch, events) -> {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<String> values = new ArrayList<>();
                    for (int i = 0; i < columns.size() * (withOlder ? 2 : 1); i++) {
                        values.add(Objects.toString(
                                Rows.text(columns.get(i % columns.size()).type(), batch.vector(i), row), ""));
                    }
                    RowEvent event = events.get(row);
                    lines.add(event.kind() + " " + event.scn() + " "
                            + event.commit().scn() + " " + event.xid() + " " + batch.rowId(row) + " "
                            + String.join("|", values));
                }
            });
        }
        return lines;
    }
}
