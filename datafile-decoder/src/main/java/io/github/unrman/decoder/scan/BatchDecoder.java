package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.object.ObjectDecoder;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.value.SparseDecoder;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes cells into a column batch, one column after the other. */
final class BatchDecoder implements Consumer<Cells> {
    private final List<Column> columns;
    private final int[] positions;
    private final ValueDecoder[] decoders;
    private final Consumer<ColumnBatch> consumer;
    private @Nullable ColumnBatch batch;

    BatchDecoder(
            List<Column> columns,
            List<StoredColumn> stored,
            @Nullable String timeZone,
            @Nullable LobSink sink,
            Consumer<ColumnBatch> consumer) {
        this.columns = columns;
        this.consumer = consumer;
        positions = new int[columns.size()];
        decoders = new ValueDecoder[columns.size()];
        SparseDecoder.Scratch scratch = new SparseDecoder.Scratch();
        for (int i = 0; i < decoders.length; i++) {
            positions[i] = stored.get(i).position();
            try {
                if (stored.get(i).object() != null) {
                    decoders[i] = ObjectDecoder.of(columns.get(i), stored.get(i), timeZone);
                    continue;
                }
                LobColumn lob = LobColumn.of(columns.get(i), stored.get(i), sink);
                decoders[i] = stored.get(i).lob() || lob.sink() != null
                        ? lob.decoder()
                        : new SparseDecoder(
                                ValueDecoders.of(
                                        columns.get(i),
                                        new ValueContext(stored.get(i).charset(), timeZone, false)),
                                scratch);
            } catch (Refusal e) {
                throw e.about("column " + columns.get(i).name());
            }
        }
    }

    @Override
    public void accept(Cells cells) {
        if (batch == null) {
            batch = new ColumnBatch(columns, cells.capacity());
        }
        int rows = cells.rows();
        batch.start(rows);
        for (int i = 0; i < decoders.length; i++) {
            decoders[i].decode(cells.data(), cells.column(positions[i]), rows, batch.vector(i));
            for (Cells.Unreadable value : cells.unreadable()) {
                if (value.position() == positions[i]) {
                    batch.vector(i).setBad(value.row(), value.reason(), value.remedy());
                }
            }
        }
        System.arraycopy(cells.addresses(), 0, batch.rowAddresses(), 0, rows);
        System.arraycopy(cells.dataObjectIds(), 0, batch.dataObjectIds(), 0, rows);
        boolean[] inDoubt = batch.inDoubt();
        for (int row = 0; row < rows; row++) {
            inDoubt[row] = cells.doubts(row) != 0;
        }
        consumer.accept(batch);
    }
}
