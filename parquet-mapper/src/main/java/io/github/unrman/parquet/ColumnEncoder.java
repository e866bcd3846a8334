package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;

/** Gathers one column's rows into pages. Its buffers serve one chunk after another. */
final class ColumnEncoder {
    private static final int NULL = 0;
    private static final int PRESENT = 1;
    private static final int LIST_ELEMENT = 2;
    private static final int NEW_ROW = 0;
    private static final int SAME_ROW = 1;

    private final Column column;
    private final Workspace workspace;
    private final int pageBytes;
    private final Levels repetitions = new Levels(SAME_ROW);
    private final Levels definitions;
    private final PageValues values;
    private ChunkEncoder chunk;

    ColumnEncoder(Column column, Workspace workspace, int pageBytes) {
        this.column = column;
        this.workspace = workspace;
        this.pageBytes = pageBytes;
        definitions = new Levels(column.type() instanceof ColumnType.ListOf ? LIST_ELEMENT : PRESENT);
        values = PageValues.of(column.type());
        chunk = new ChunkEncoder(column, workspace, pageBytes);
    }

    void add(ColumnVector vector, int rows) {
        int from = 0;
        while (from < rows) {
            int to = sliceEnd(vector, from, rows);
            if (vector instanceof ListVector lists) {
                addLists(lists, from, to);
            } else {
                addFlat(vector, rows, from, to);
            }
            if (pendingBytes() >= pageBytes) {
                flushPage(false);
            }
            from = to;
        }
    }

    /** Takes a batch of long values in slices, so that no page is much more than one value over its size. */
    private int sliceEnd(ColumnVector vector, int from, int rows) {
        if (vector instanceof BytesVector bytes) {
            return endWithin(bytes.offsets(), from, rows, pageBytes);
        }
        if (vector instanceof ListVector lists) {
            return endWithin(lists.offsets(), from, rows, pageBytes / Long.BYTES);
        }
        return rows;
    }

    private static int endWithin(int[] offsets, int from, int rows, int limit) {
        if (offsets[rows] - offsets[from] <= limit) {
            return rows;
        }
        int to = from + 1;
        while (offsets[to] - offsets[from] < limit) {
            to++;
        }
        return to;
    }

    private void addFlat(ColumnVector vector, int rows, int from, int to) {
        if (vector.nullCount() == rows) {
            definitions.add(NULL, to - from);
            return;
        }
        int before = values.count;
        values.add(vector, from, to);
        if (values.count - before == to - from) {
            definitions.add(PRESENT, to - from);
        } else {
            definitions.addPresence(vector.nulls(), from, to);
        }
    }

    private void addLists(ListVector lists, int from, int to) {
        int[] offsets = lists.offsets();
        for (int row = from; row < to; row++) {
            int length = offsets[row + 1] - offsets[row];
            repetitions.add(NEW_ROW, 1);
            if (length == 0) {
                definitions.add(lists.nulls()[row] ? NULL : PRESENT, 1);
            } else {
                repetitions.add(SAME_ROW, length - 1);
                definitions.add(LIST_ELEMENT, length);
            }
        }
        ((WordValues) values).addAll(lists.elements(), offsets[from], offsets[to]);
    }

    private long pendingBytes() {
        return values.byteSize() + ((long) definitions.count() + repetitions.count()) * Character.BYTES;
    }

    long size() {
        return chunk.size() + pendingBytes();
    }

    private void flushPage(boolean last) {
        int levels = definitions.count();
        if (repetitions.count() > 0) {
            repetitions.drainTo(workspace.body);
        }
        definitions.drainTo(workspace.body);
        chunk.addPage(levels, values, last);
    }

    EncodedChunk finish() {
        if (definitions.count() > 0) {
            flushPage(true);
        }
        EncodedChunk finished = chunk.finish();
        chunk = new ChunkEncoder(column, workspace, pageBytes);
        return finished;
    }
}
