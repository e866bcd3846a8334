package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers one column's rows into pages. Its buffers serve one chunk after another. */
final class ColumnEncoder implements RowGroupEncoder.Input {
    private static final int NULL = 0;
    private static final int PRESENT = 1;
    private static final int LIST_ELEMENT = 2;
    private static final int NEW_ROW = 0;
    private static final int SAME_ROW = 1;

    private final Column column;
    private final Workspace workspace;
    private final int pageBytes;
    private final Levels repetitions;
    private final Levels definitions;
    private final boolean repeats;
    private final @Nullable List<String> path;
    private final Presence presence = new Presence();
    private final PageValues values;
    private ChunkEncoder chunk;

    ColumnEncoder(Column column, Workspace workspace, int pageBytes) {
        this(column, workspace, pageBytes, null, SAME_ROW, LIST_ELEMENT);
    }

    /** With a path, for a leaf of a struct or array, whose levels go up to the two numbers. */
    ColumnEncoder(
            Column column,
            Workspace workspace,
            int pageBytes,
            @Nullable List<String> path,
            int repetition,
            int definition) {
        this.path = path;
        repeats = repetition > 0;
        repetitions = new Levels(repetition);
        definitions = new Levels(definition);
        this.column = column;
        this.workspace = workspace;
        this.pageBytes = pageBytes;
        values = PageValues.of(column.type());
        chunk = new ChunkEncoder(column, workspace, pageBytes);
    }

    @Override
    public void add(ColumnVector vector, int rows) {
        int from = 0;
        while (from < rows) {
            int to = sliceEnd(vector, from, rows);
            if (vector instanceof ListVector lists) {
                addLists(lists, from, to);
            } else if (vector.nullCount() == rows) {
                presence.addNulls(to - from);
            } else {
                Slice slice = Slice.of(vector, rows, from, to);
                values.add(slice);
                presence.add(slice);
            }
            if (pendingBytes() >= pageBytes) {
                flushPage(false);
            }
            from = to;
        }
    }

    void addLevels(int repetition, int definition) {
        repetitions.add(repetition, repeats ? 1 : 0);
        definitions.add(definition, 1);
    }

    /** Adds the values of a leaf in whole rows, after their levels. */
    void addLeaves(ColumnVector vector, int count) {
        if (vector.nullCount() < count) {
            values.add(Slice.of(vector, count, 0, count));
        }
        if (pendingBytes() >= pageBytes) {
            flushPage(false);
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
        return values.byteSize()
                + presence.byteSize()
                + ((long) definitions.count() + repetitions.count()) * Character.BYTES;
    }

    long size() {
        return chunk.size() + pendingBytes();
    }

    private void flushPage(boolean last) {
        int levels = levelCount();
        if (presence.count() > 0) {
            int start = startLevels();
            presence.drainTo(workspace.body);
            endLevels(start);
        } else {
            for (Levels each : repeats ? List.of(repetitions, definitions) : List.of(definitions)) {
                int start = startLevels();
                each.drainTo(workspace.body);
                endLevels(start);
            }
        }
        chunk.addPage(levels, values, last);
    }

    private int levelCount() {
        return presence.count() + definitions.count();
    }

    /** In a version 1 data page, levels stand behind their length. */
    private int startLevels() {
        workspace.body.writeLittleEndian(0, Integer.BYTES);
        return workspace.body.size();
    }

    private void endLevels(int start) {
        byte[] body = workspace.body.array();
        int lengthAt = start - Integer.BYTES;
        ByteWords.put(body, lengthAt, ByteWords.get(body, lengthAt) | (workspace.body.size() - start));
    }

    EncodedChunk finish() {
        if (levelCount() > 0) {
            flushPage(true);
        }
        EncodedChunk finished = chunk.finish();
        if (path != null) {
            finished.metadata().setPath_in_schema(path);
        }
        chunk = new ChunkEncoder(column, workspace, pageBytes);
        return finished;
    }
}
