package io.github.unrman.decoder.value;

import io.github.unrman.model.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Decodes single values, for the dictionary. Each method throws IllegalArgumentException for what it cannot give. */
public final class StoredValues {
    private StoredValues() {}

    public static BigDecimal number(byte[] data, int offset, int length) {
        byte[] padded = padded(data, offset, length);
        int count = StoredNumber.digitCount(padded, 0, length);
        if (count == StoredNumber.MALFORMED) {
            throw new IllegalArgumentException(Faults.describe("is not a NUMBER", data, offset, length));
        }
        return StoredNumber.toBigDecimal(padded, 0, count);
    }

    public static long integer(byte[] data, int offset, int length) {
        if (length > 0 && offset + length + Long.BYTES <= data.length) {
            long value = ScaledNumber.readShort(data, offset, length, ColumnType.Decimal.MAX_LONG_PRECISION, 0);
            if (value != ScaledNumber.NOT_SHORT) {
                return value;
            }
        }
        try {
            return number(data, offset, length).longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(Faults.describe("is not a 64-bit integer", data, offset, length), e);
        }
    }

    /** A NUMBER as the nearest double, or NaN if it is malformed. The array needs {@link ValueDecoder#SLACK}. */
    public static double nearestDouble(byte[] data, int offset, int length) {
        return NumberToDouble.read(data, offset, length, true);
    }

    /** A DATE or a TIMESTAMP. */
    public static LocalDateTime date(byte[] data, int offset, int length) {
        byte[] padded = padded(data, offset, length);
        long second = StoredTime.epochSecond(padded, 0);
        int nanos = StoredTime.nanos(padded, 0, length);
        if ((length != StoredTime.DATE_LENGTH && length != StoredTime.TIMESTAMP_LENGTH)
                || second == StoredTime.MALFORMED
                || nanos < 0) {
            throw new IllegalArgumentException(Faults.describe("is not a DATE", data, offset, length));
        }
        return LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC);
    }

    /** A BINARY_FLOAT or BINARY_DOUBLE, told apart by the width. The array needs {@link ValueDecoder#SLACK}. */
    public static double binaryFloat(byte[] data, int offset, int width) {
        long bits = FloatDecoder.bits(data, offset, width);
        return width == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static byte[] padded(byte[] data, int offset, int length) {
        return length <= 0
                ? new byte[ValueDecoder.SLACK]
                : Arrays.copyOfRange(data, offset, offset + length + ValueDecoder.SLACK);
    }
}
