package io.github.unrman.decoder.value;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparseDecoderTest {
    private static final int CAPACITY = 300;

    @Test
    void givesTheIntegersOfTheDecoderInside() {
        compare(new NumberToLong(ColumnType.Simple.INT64, 18, 0), ColumnType.Simple.INT64);
    }

    @Test
    void givesTheTextsOfTheDecoderInside() {
        compare(new NumberToText(false), ColumnType.Simple.STRING);
    }

    private static void compare(ValueDecoder plain, ColumnType type) {
        SplittableRandom random = new SplittableRandom(1);
        ValueDecoder sparse = new SparseDecoder(plain, new SparseDecoder.Scratch());
        ColumnVector expected = ColumnVector.of(type, CAPACITY);
        ColumnVector actual = ColumnVector.of(type, CAPACITY);
        byte[] data = new byte[2 * CAPACITY + ValueDecoder.SLACK];
        long[] spans = new long[CAPACITY];
        for (int batch = 0; batch < 500; batch++) {
            int rows = 1 + random.nextInt(CAPACITY);
            int filled = random.nextInt(5) * random.nextInt(26);
            for (int row = 0; row < rows; row++) {
                data[2 * row] = (byte) (0xC1 + random.nextInt(3));
                data[2 * row + 1] = (byte) (2 + random.nextInt(99));
                // Now and then a value is empty, or cut short and so bad.
                int length = random.nextInt(200) == 0 ? random.nextInt(2) : 2;
                spans[row] = random.nextInt(100) < filled ? Span.of(2 * row, length) : Span.NULL;
            }
            expected.reset();
            actual.reset();
            plain.decode(data, spans, rows, expected);
            sparse.decode(data, spans, rows, actual);

            assertArrayEquals(expected.nulls(), actual.nulls());
            assertEquals(expected.badValues(), actual.badValues());
            int[] present = IntStream.range(0, rows)
                    .filter(row -> !expected.nulls()[row])
                    .toArray();
            assertArrayEquals(present, Arrays.copyOf(actual.presentRows(rows), rows - actual.nullCount()));
            for (int row = 0; row < rows; row++) {
                assertEquals(value(expected, row), value(actual, row));
            }
        }
    }

    private static Object value(ColumnVector vector, int row) {
        if (vector instanceof BytesVector bytes) {
            return bytes.text(row);
        }
        return vector.nulls()[row] ? "" : ((LongVector) vector).values()[row];
    }
}
