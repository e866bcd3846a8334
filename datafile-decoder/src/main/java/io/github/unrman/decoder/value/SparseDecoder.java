package io.github.unrman.decoder.value;

import io.github.unrman.model.batch.ColumnVector;
import java.util.Arrays;

/** Spares a decoder the NULLs of a column that has many. Its branch on them would be mispredicted for each value. */
public final class SparseDecoder implements ValueDecoder {
    /** Gathering the values pays once more than one row in this many is NULL. */
    private static final int ROWS_PER_NULL = 3;

    private final ValueDecoder decoder;
    private final Scratch scratch;
    private boolean sparse;

    /** Room that the columns of one thread use in turn. */
    public static final class Scratch {
        private int[] places = new int[0];
        private long[] spans = new long[0];

        /** Many columns are never used, and comparing arrays shows that several times faster than a loop. */
        private long[] nulls = new long[0];
    }

    public SparseDecoder(ValueDecoder decoder, Scratch scratch) {
        this.decoder = decoder;
        this.scratch = scratch;
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        if (!sparse || !decodeGathered(data, spans, rows, into)) {
            into.reset();
            decoder.decode(data, spans, rows, into);
        }
        sparse = into.nullCount() > rows / ROWS_PER_NULL;
    }

    /** False if a value is empty or bad, since its mark would be on the wrong row. */
    private boolean decodeGathered(byte[] data, long[] spans, int rows, ColumnVector into) {
        if (scratch.places.length < rows) {
            scratch.places = new int[spans.length];
            scratch.spans = new long[spans.length];
            scratch.nulls = new long[spans.length];
            Arrays.fill(scratch.nulls, Span.NULL);
        }
        int[] places = scratch.places;
        int count = Arrays.equals(spans, 0, rows, scratch.nulls, 0, rows) ? 0 : findValues(spans, rows, places);
        for (int i = 0; i < count; i++) {
            scratch.spans[i] = spans[places[i]];
        }
        decoder.decode(data, scratch.spans, count, into);
        if (into.nullCount() > 0) {
            return false;
        }
        into.spread(places, count, rows);
        return true;
    }

    private static int findValues(long[] spans, int rows, int[] places) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            places[count] = row;
            count += ~Span.length(spans[row]) >>> 31;
        }
        return count;
    }
}
