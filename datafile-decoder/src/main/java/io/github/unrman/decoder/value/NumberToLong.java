package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import org.jspecify.annotations.Nullable;

/** NUMBER as INT64, or as a decimal of up to 18 digits. */
final class NumberToLong implements ValueDecoder {
    static final int INT64_DIGITS = 19;

    private static final int PLACE_BITS = 9;

    /** A value that is not found costs about this many times what a found one saves. */
    private static final int MISS_COST = 5;

    private static final int MOST_CREDIT = (4 * MISS_COST) << PLACE_BITS;

    private final ColumnType type;
    private final int shortPrecision;
    private final int scale;
    private final ScaledNumber number;

    /** Pairs of a stored value with its length, and what it was read as. Planning makes decoders that never need them. */
    private long @Nullable [] recent;

    private int credit = MOST_CREDIT;

    NumberToLong(ColumnType type, int precision, int scale) {
        this.type = type;
        this.shortPrecision = Math.min(precision, ColumnType.Decimal.MAX_LONG_PRECISION);
        this.scale = scale;
        this.number = new ScaledNumber(precision, scale);
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        if (credit <= 0) {
            readEach(data, spans, rows, into, values);
        } else {
            recent = recent == null ? new long[2 << PLACE_BITS] : recent;
            credit = Math.min(MOST_CREDIT, credit + rows - MISS_COST * lookUp(recent, data, spans, rows, into, values));
            recent = credit > 0 ? recent : null;
        }
    }

    /** For a column of codes or quantities, or one that is sorted. Tells how many values were not found. */
    private int lookUp(long[] known, byte[] data, long[] spans, int rows, ColumnVector into, long[] values) {
        int misses = 0;
        for (int row = 0; row < rows; row++) {
            int length = Span.length(spans[row]);
            if (length <= 0) {
                into.setNull(row);
                continue;
            }
            // The length makes keys differ from each other and from an unused place.
            long key = ByteWords.get(data, Span.offset(spans[row])) << -(Byte.SIZE * length) | length;
            int place = 2 * (int) ((Long.reverseBytes(key) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - PLACE_BITS));
            if (known[place] == key && length < Long.BYTES) {
                values[row] = known[place + 1];
                continue;
            }
            misses++;
            values[row] = readOther(data, spans[row], into, row);
            if (length < Long.BYTES && !into.nulls()[row]) {
                known[place] = key;
                known[place + 1] = values[row];
            }
        }
        return misses;
    }

    private void readEach(byte[] data, long[] spans, int rows, ColumnVector into, long[] values) {
        for (int row = 0; row < rows; row++) {
            int offset = Span.offset(spans[row]);
            int length = Span.length(spans[row]);
            long value = ScaledNumber.readPositive(data, offset, length, shortPrecision, scale);
            values[row] = value >= 0 ? value : readOther(data, spans[row], into, row);
        }
    }

    private long readOther(byte[] data, long span, ColumnVector into, int row) {
        int offset = Span.offset(span);
        int length = Span.length(span);
        if (length <= 0) {
            into.setNull(row);
            return 0;
        }
        long value = ScaledNumber.readShort(data, offset, length, shortPrecision, scale);
        if (value != ScaledNumber.NOT_SHORT) {
            return value;
        }
        if (!number.read(data, offset, length) || !number.fitsLong()) {
            Faults.mark(into, row, StoredNumber.fault(data, offset, length, type), data, span);
        }
        return number.low();
    }
}
