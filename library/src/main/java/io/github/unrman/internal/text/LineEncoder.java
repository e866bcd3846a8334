package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Writes each row as a line, in which fixed text stands before each field and at the end. */
final class LineEncoder implements OutputFormat.Encoder<Lines> {
    /** Lines are made in a buffer that stays in the processor's cache. */
    private static final int CHUNK_BYTES = 128 << 10;

    private final TextBuffer[] prefixes;
    private final ValueText[] fields;
    private final TextBuffer absent;
    private final TextBuffer ending;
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
        this.prefixes = prefixes.stream().map(TextBuffer::of).toArray(TextBuffer[]::new);
        this.fields = fields.toArray(ValueText[]::new);
        this.absent = TextBuffer.of(absent);
        this.ending = TextBuffer.of(ending);
        this.guarded = guarded;
    }

    @Override
    public void add(ColumnBatch batch) {
        for (int row = 0; row < batch.rowCount(); row++) {
            line(batch, row);
            if (out.end() >= CHUNK_BYTES) {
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
        cutChunk();
        Lines lines = new Lines(List.copyOf(chunks), bytes, guarded.getAsLong());
        chunks.clear();
        bytes = 0;
        return lines;
    }

    private void line(ColumnBatch batch, int row) {
        for (int column = 0; column < fields.length; column++) {
            ColumnVector vector = batch.vector(column);
            out.put(prefixes[column]);
            if (vector.nulls()[row]) {
                out.put(absent);
            } else {
                fields[column].append(vector, row, out);
            }
        }
        out.put(ending);
    }

    private void cutChunk() {
        byte[] chunk = encoding.of(out.data(), out.end());
        chunks.add(chunk);
        bytes += chunk.length;
        out.moveTo(0);
    }
}
