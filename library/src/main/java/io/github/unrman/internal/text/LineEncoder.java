package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/** Writes each row as a line, in which fixed text stands before each field and at the end. */
final class LineEncoder implements OutputFormat.Encoder<Lines> {
    /** The line of a row of NULLs. All that stands between two values is one stretch of it. */
    private final TextBuffer blank = new TextBuffer();

    /** Where in that line each field starts. */
    private final int[] starts;

    private final int absentLength;
    private final ValueText[] fields;
    private final ColumnVector[] vectors;

    // A bit for each column, set if it has a value: in every row of the batch, and else for each row.
    private final long[] always;
    private long[] present = new long[0];

    private final LongSupplier guarded;
    private final TextEncoding encoding;
    private final TextBuffer out = new TextBuffer();
    private final List<byte[]> chunks = new ArrayList<>();
    private long bytes;

    /** {@code guarded} gives the count since it was last asked. */
    LineEncoder(
            List<String> prefixes,
            List<ValueText> fields,
            String absent,
            String ending,
            LongSupplier guarded,
            TextEncoding encoding) {
        this.encoding = encoding;
        this.fields = fields.toArray(ValueText[]::new);
        vectors = new ColumnVector[fields.size()];
        always = new long[(fields.size() + Long.SIZE - 1) / Long.SIZE];
        starts = new int[fields.size()];
        TextBuffer noValue = TextBuffer.of(absent);
        absentLength = noValue.end();
        for (int column = 0; column < starts.length; column++) {
            blank.put(TextBuffer.of(prefixes.get(column)));
            starts[column] = blank.end();
            blank.put(noValue);
        }
        blank.put(TextBuffer.of(ending));
        this.guarded = guarded;
    }

    @Override
    public void add(ColumnBatch batch) {
        findValues(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            line(row);
            if (out.end() >= SpareChunks.BYTES) {
                cutChunk();
            }
        }
    }

    @Override
    public long size() {
        return bytes + out.end();
    }

    @Override
    public Lines finish() {
        cutRest();
        Lines lines = new Lines(List.copyOf(chunks), bytes, guarded.getAsLong());
        chunks.clear();
        bytes = 0;
        return lines;
    }

    private void findValues(ColumnBatch batch) {
        int rows = batch.rowCount();
        if (present.length < rows * always.length) {
            present = new long[rows * always.length];
        }
        Arrays.fill(present, 0, rows * always.length, 0);
        Arrays.fill(always, 0);
        for (int column = 0; column < vectors.length; column++) {
            ColumnVector vector = batch.vector(column);
            vectors[column] = vector;
            if (vector.nullCount() == 0) {
                always[column / Long.SIZE] |= 1L << column;
            } else {
                mark(column, vector.presentRows(rows), rows - vector.nullCount());
            }
        }
    }

    private void mark(int column, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            present[rows[i] * always.length + column / Long.SIZE] |= 1L << column;
        }
    }

    private void line(int row) {
        byte[] between = blank.data();
        int from = 0;
        for (int word = 0; word < always.length; word++) {
            for (long left = always[word] | present[row * always.length + word]; left != 0; left &= left - 1) {
                int column = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                out.put(between, from, starts[column]);
                fields[column].append(vectors[column], row, out);
                from = starts[column] + absentLength;
            }
        }
        out.put(between, from, blank.end());
    }

    /** Chunks of one size can be used again. Another encoding takes whole characters, so it gets whole lines. */
    private void cutChunk() {
        if (!encoding.charset().equals(StandardCharsets.UTF_8)) {
            cutRest();
            return;
        }
        int cut = 0;
        for (; out.end() - cut >= SpareChunks.BYTES; cut += SpareChunks.BYTES) {
            byte[] chunk = SpareChunks.take();
            System.arraycopy(out.data(), cut, chunk, 0, chunk.length);
            chunks.add(chunk);
        }
        bytes += cut;
        System.arraycopy(out.data(), cut, out.data(), 0, out.end() - cut);
        out.moveTo(out.end() - cut);
    }

    private void cutRest() {
        byte[] chunk = encoding.of(out.data(), out.end());
        chunks.add(chunk);
        bytes += chunk.length;
        out.moveTo(0);
    }
}
