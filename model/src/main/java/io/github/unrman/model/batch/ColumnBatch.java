package io.github.unrman.model.batch;

import io.github.unrman.model.Column;
import io.github.unrman.model.RowId;
import java.util.List;

/** Some rows of a table, by column. A batch is valid only until its consumer returns. */
public final class ColumnBatch {
    private final List<Column> columns;
    private final ColumnVector[] vectors;
    private final int[] dataObjectIds;
    private final long[] rowAddresses;
    private final boolean[] inDoubt;
    private int rowCount;

    public ColumnBatch(List<Column> columns, int capacity) {
        this.columns = List.copyOf(columns);
        vectors = new ColumnVector[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = ColumnVector.of(columns.get(i).type(), capacity);
        }
        dataObjectIds = new int[capacity];
        rowAddresses = new long[capacity];
        inDoubt = new boolean[capacity];
    }

    private ColumnBatch(ColumnBatch rows, List<Column> columns, List<ColumnVector> vectors) {
        this.columns = List.copyOf(columns);
        this.vectors = vectors.toArray(new ColumnVector[0]);
        dataObjectIds = rows.dataObjectIds;
        rowAddresses = rows.rowAddresses;
        inDoubt = rows.inDoubt;
        rowCount = rows.rowCount;
    }

    /** The rows that this batch holds now, with other columns. Nothing is copied. */
    public ColumnBatch view(List<Column> columns, List<ColumnVector> vectors) {
        return new ColumnBatch(this, columns, vectors);
    }

    /** Drops all but the first rows. */
    public void truncate(int rows) {
        for (ColumnVector vector : vectors) {
            vector.forgetMarks(rows, rowCount);
        }
        rowCount = Math.min(rows, rowCount);
    }

    public List<Column> columns() {
        return columns;
    }

    public ColumnVector vector(int column) {
        return vectors[column];
    }

    public int capacity() {
        return rowAddresses.length;
    }

    public int rowCount() {
        return rowCount;
    }

    /** Starts a batch of this many rows, with no value marked null or bad. */
    public void start(int rows) {
        rowCount = rows;
        for (ColumnVector vector : vectors) {
            vector.reset();
        }
    }

    /** With {@link #rowAddresses}, the parts of each row's {@link RowId}. */
    public int[] dataObjectIds() {
        return dataObjectIds;
    }

    public long[] rowAddresses() {
        return rowAddresses;
    }

    public String rowId(int row) {
        return RowId.text(dataObjectIds[row], rowAddresses[row]);
    }

    /** Marks the rows that could not be shown to be committed and of the reported moment. */
    public boolean[] inDoubt() {
        return inDoubt;
    }
}
