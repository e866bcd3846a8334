package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import java.util.ArrayList;
import java.util.List;

/**
 * Encodes and compresses one row group after another, for one thread. A row group's bytes depend only on its batches
 * and the compression, never on what the encoder did before.
 */
public class RowGroupEncoder implements AutoCloseable {
    /** What the unfinished pages of all columns may hold together, as far as the two page sizes allow. */
    private static final int PENDING_BYTES = 16 << 20;

    private static final int SMALLEST_PAGE = 16 << 10;
    private static final int LARGEST_PAGE = 256 << 10;

    /** Takes a column of each batch. */
    interface Input {
        void add(ColumnVector vector, int rows);
    }

    private final Workspace workspace;
    /** One for each leaf. */
    private final List<ColumnEncoder> encoders = new ArrayList<>();
    /** One for each column. */
    private final List<Input> inputs = new ArrayList<>();

    private long rowCount;

    public RowGroupEncoder(List<Column> columns, PageCodec compression) {
        workspace = new Workspace(compression);
        int leaves = FileSchema.leafCount(columns);
        for (Column column : columns) {
            int pageBytes = Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, PENDING_BYTES / leaves));
            if (column.isNested()) {
                inputs.add(new NestedEncoder(column, workspace, pageBytes, encoders));
            } else {
                ColumnEncoder encoder = new ColumnEncoder(FileSchema.stored(column), workspace, pageBytes);
                encoders.add(encoder);
                inputs.add(encoder);
            }
        }
    }

    /** Adds every row. The batch's first vectors are the encoder's columns, and any others are ignored. */
    public void add(ColumnBatch batch) {
        for (int i = 0; i < inputs.size(); i++) {
            inputs.get(i).add(batch.vector(i), batch.rowCount());
        }
        rowCount += batch.rowCount();
    }

    public long rowCount() {
        return rowCount;
    }

    /** The bytes that the unfinished row group holds in memory, which is more than it will take in the file. */
    public long size() {
        long size = 0;
        for (ColumnEncoder encoder : encoders) {
            size += encoder.size();
        }
        return size;
    }

    /** Ends the row group, and leaves the encoder empty for the next. */
    public EncodedRowGroup finish() {
        List<EncodedChunk> chunks = new ArrayList<>();
        for (ColumnEncoder encoder : encoders) {
            chunks.add(encoder.finish());
        }
        EncodedRowGroup group = new EncodedRowGroup(chunks, rowCount, workspace.store.finish());
        rowCount = 0;
        return group;
    }

    @Override
    public void close() {
        workspace.compressor.close();
    }
}
