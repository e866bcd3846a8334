package io.github.unrman.internal.partition;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds rows until their part ends, and then encodes one folder's after another, so that one encoder serves all. */
public final class FolderEncoder<P> implements OutputFormat.Encoder<List<FolderEncoder.Share<P>>> {
    private static final int BATCH_ROWS = 1024;
    private static final int BYTES_PER_ROW = 32;

    /** One folder's rows of a part. */
    public record Share<P>(String folder, P part, long rows) {}

    private record Row(ColumnBatch batch, int row) {}

    private final OutputFormat.Encoder<P> encoder;
    private final FolderKey key;
    private final int place;
    private final ValueText spelling;
    private final ColumnBatch gathered;
    private final Map<String, List<Row>> held = new TreeMap<>();
    private long size;

    FolderEncoder(OutputFormat.Encoder<P> encoder, FolderKey key, List<Column> all, List<Column> written) {
        this.encoder = encoder;
        this.key = key;
        place = key.placeIn(all);
        spelling = ValueText.of(all.get(place));
        gathered = new ColumnBatch(written, BATCH_ROWS);
    }

    @Override
    public void add(ColumnBatch batch) {
        ColumnBatch kept = new ColumnBatch(gathered.columns(), batch.rowCount());
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int column = 0; column < kept.columns().size(); column++) {
                int source = key.replacesColumn() && column >= place ? column + 1 : column;
                size += copy(batch.vector(source), row, kept.vector(column), row);
            }
            held.computeIfAbsent(
                            key.folder(batch.columns().get(place), spelling, batch.vector(place), row),
                            folder -> new ArrayList<>())
                    .add(new Row(kept, row));
            size += BYTES_PER_ROW;
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public List<Share<P>> finish() {
        List<Share<P>> shares = new ArrayList<>();
        held.forEach((folder, rows) -> {
            for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
                gather(rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS)));
                encoder.add(gathered);
            }
            shares.add(new Share<>(folder, encoder.finish(), rows.size()));
        });
        held.clear();
        size = 0;
        return shares;
    }

    @Override
    public void close() {
        encoder.close();
    }

    private void gather(List<Row> rows) {
        gathered.start(rows.size());
        for (int column = 0; column < gathered.columns().size(); column++) {
            for (int at = 0; at < rows.size(); at++) {
                copy(rows.get(at).batch().vector(column), rows.get(at).row(), gathered.vector(column), at);
            }
        }
    }

    /** Appends one value, and tells the bytes that it takes. */
    private static int copy(ColumnVector from, int row, ColumnVector to, int at) {
        if (from.nulls()[row]) {
            to.setNull(at);
        }
        if (from instanceof BytesVector source && to instanceof BytesVector target) {
            int length = source.offsets()[row + 1] - source.offsets()[row];
            target.set(at, source.data(), source.offsets()[row], length);
            return length + Integer.BYTES;
        } else if (from instanceof ListVector source && to instanceof ListVector target) {
            int length = source.offsets()[row + 1] - source.offsets()[row];
            target.offsets()[at + 1] = target.offsets()[at] + length;
            System.arraycopy(
                    source.elements(),
                    source.offsets()[row],
                    target.reserve(target.offsets()[at + 1]),
                    target.offsets()[at],
                    length);
            return length * Long.BYTES + Integer.BYTES;
        } else if (from instanceof WideDecimalVector source && to instanceof WideDecimalVector target) {
            target.high()[at] = source.high()[row];
            target.low()[at] = source.low()[row];
            return 2 * Long.BYTES;
        }
        ((LongVector) to).values()[at] = ((LongVector) from).values()[row];
        return Long.BYTES;
    }
}
