package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.model.ByteWords;
import io.github.unrman.model.SpareChunks;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Writes each row as a line, in which fixed text stands before each field and at the end. */
final class LineEncoder implements OutputFormat.Encoder<Lines> {
    /** The line of a row of NULLs. All that stands between two values is one stretch of it. */
    private final TextBuffer blank = new TextBuffer();

    private final Field[] fields;
    private final ColumnVector[] vectors;
    /** Room for a line, but for the values that make their own. */
    private int reach;
    // A bit for each column, set if it has a value: in every row of the batch, and else for each row.
    private final long[] always;
    private long[] present = new long[0];

    private final LongSupplier guarded;
    private final TextEncoding encoding;
    private final TextBuffer out = new TextBuffer();
    private final List<byte[]> chunks = new ArrayList<>();
    private long bytes;

    private static final class Field {
        final ValueText text;
        /** That of a {@link DecimalText}. */
        final int scale;
        // What stands for its NULL in the blank line.
        final int start;
        final int end;

        /** Null unless its text is a {@link DecimalText}. */
        long @Nullable [] unscaled;
        /** Null unless this batch's values are simply copied. */
        @Nullable
        BytesVector copied;

        Field(ValueText text, int start, int end) {
            this.text = text;
            scale = text instanceof DecimalText decimal ? decimal.scale() : 0;
            this.start = start;
            this.end = end;
        }
    }

    /** {@code guarded} gives the count since it was last asked. */
    LineEncoder(
            List<String> prefixes,
            List<ValueText> fields,
            String absent,
            String ending,
            LongSupplier guarded,
            TextEncoding encoding) {
        this.encoding = encoding;
        this.fields = new Field[fields.size()];
        vectors = new ColumnVector[fields.size()];
        always = new long[(fields.size() + Long.SIZE - 1) / Long.SIZE];
        TextBuffer noValue = TextBuffer.of(absent);
        for (int column = 0; column < vectors.length; column++) {
            blank.put(TextBuffer.of(prefixes.get(column)));
            this.fields[column] = new Field(fields.get(column), blank.end(), blank.end() + noValue.end());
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
        reach = blank.end() + vectors.length * Digits.SHORT_BYTES + BytesVector.SLACK;
        for (int column = 0; column < vectors.length; column++) {
            ColumnVector vector = batch.vector(column);
            vectors[column] = vector;
            prepare(fields[column], vector, rows);
            if (vector.nullCount() == 0) {
                always[column / Long.SIZE] |= 1L << column;
            } else {
                mark(column, vector.presentRows(rows), rows - vector.nullCount());
            }
        }
    }

    private void prepare(Field field, ColumnVector vector, int rows) {
        if (field.text instanceof DecimalText) {
            field.unscaled = ((LongVector) vector).values();
        } else if (vector instanceof BytesVector bytes) {
            boolean copies = bytes.offsets()[rows] <= SpareChunks.BYTES && field.text.copies(bytes, rows);
            field.copied = copies ? bytes : null;
            reach += copies ? bytes.offsets()[rows] : 0;
        }
    }

    private void mark(int column, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            present[rows[i] * always.length + column / Long.SIZE] |= 1L << column;
        }
    }

    /** Short numbers and plain texts are most of the values, and are written here with no call and no check for room. */
    private void line(int row) {
        byte[] between = blank.data();
        byte[] text = out.room(reach);
        int at = out.end();
        int from = 0;
        for (int word = 0; word < always.length; word++) {
            for (long left = always[word] | present[row * always.length + word]; left != 0; left &= left - 1) {
                int column = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                Field field = fields[column];
                at = TextBuffer.copy(between, from, field.start, text, at);
                from = field.end;
                long[] unscaled = field.unscaled;
                BytesVector copied = field.copied;
                if (unscaled != null && Digits.isShort(unscaled[row], field.scale)) {
                    at = Digits.shortDecimal(unscaled[row], field.scale, text, at);
                } else if (copied != null) {
                    int length = copied.offsets()[row + 1] - copied.offsets()[row];
                    ByteWords.copy(copied.data(), copied.offsets()[row], text, at, length);
                    at += length;
                } else {
                    out.moveTo(at);
                    field.text.append(vectors[column], row, out);
                    text = out.room(reach);
                    at = out.end();
                }
            }
        }
        out.moveTo(TextBuffer.copy(between, from, blank.end(), text, at));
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
