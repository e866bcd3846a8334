package io.github.unrman.parquet;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.ColumnType.ListOf;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.ColumnType.Timestamp;
import io.github.unrman.model.TimestampUnit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;

/** Tables of every type, whose columns change their nulls, repetition and range as they go. */
final class RandomTables {
    private static final int[] CHARACTERS = {'a', 'b', ' ', 0x7f, 0xe9, 0x7ff, 0xd7ff, 0xffff, 0x1f600, 0x10ffff};
    private static final double[] SPECIAL_NUMBERS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final SplittableRandom random;

    RandomTables(long seed) {
        random = new SplittableRandom(seed);
    }

    static IntStream seeds(int usual) {
        return IntStream.range(0, Integer.getInteger("unrman.seeds", usual));
    }

    Table table(int rows) {
        List<ColumnType> types = new ArrayList<>(List.of(
                Simple.INT64,
                Simple.FLOAT,
                Simple.DOUBLE,
                Simple.BOOLEAN,
                Simple.STRING,
                Simple.JSON,
                Simple.BYTE_ARRAY,
                new Decimal(random.nextInt(1, 19), 1),
                new Decimal(random.nextInt(19, 39), 0),
                new Decimal(38, 10),
                new Timestamp(TimestampUnit.MILLIS, false),
                new Timestamp(TimestampUnit.MICROS, true),
                new Timestamp(TimestampUnit.NANOS, false)));
        Stream.of(Simple.INT8, Simple.UINT8, Simple.FLOAT, Simple.DOUBLE).forEach(t -> types.add(new ListOf(t)));
        Table table = new Table();
        types.forEach(type -> table.with(type, column(type, rows)));
        return table;
    }

    private List<Object> column(ColumnType type, int rows) {
        List<Object> values = new ArrayList<>();
        while (values.size() < rows) {
            int end = Math.min(rows, values.size() + random.nextInt(1, rows + 1));
            double nulls = pick(0.0, 0.0, 0.0, 0.01, 0.5, 0.99, 1.0);
            double repeats = pick(0.0, 0.0, 0.95);
            int bits = random.nextInt(1, 129);
            List<Object> pool = Stream.generate(() -> value(type, bits))
                    .limit(pick(0, 0, 0, 1, 3, 200, 2000))
                    .toList();
            Object value = value(type, bits);
            while (values.size() < end) {
                if (random.nextDouble() >= repeats) {
                    value = pool.isEmpty() ? value(type, bits) : pool.get(random.nextInt(pool.size()));
                }
                values.add(random.nextDouble() < nulls ? null : value);
            }
        }
        return values;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** A value whose size grows with {@code bits}, which is 1 to 128. */
    private Object value(ColumnType type, int bits) {
        if (type instanceof ListOf list) {
            return Stream.generate(() -> value(list.element(), bits))
                    .limit(random.nextInt(bits / 32 + 2))
                    .toList();
        }
        if (type instanceof Decimal decimal) {
            BigInteger magnitude =
                    new BigInteger(1, bytes(16)).shiftRight(128 - bits).mod(BigInteger.TEN.pow(decimal.precision()));
            return bits % 3 == 0 || (bits % 3 == 1 && random.nextBoolean()) ? magnitude : magnitude.negate();
        }
        if (!(type instanceof Simple simple)) {
            return random.nextLong() >> Math.max(16, 64 - bits);
        }
        return switch (simple) {
            case INT8 -> random.nextLong(-128, 128);
            case UINT8 -> random.nextLong(256);
            case BOOLEAN -> random.nextLong(2);
            case INT64 -> random.nextLong() >> Math.max(0, 64 - bits);
            case FLOAT -> (long) Float.floatToRawIntBits((float) number(bits));
            case DOUBLE -> Double.doubleToRawLongBits(number(bits));
            case STRING -> Binary.fromString(text(bits));
            case JSON -> Binary.fromString("\"" + text(bits) + "\"");
            case BYTE_ARRAY -> Binary.fromConstantByteArray(bytes(random.nextInt(bits + 1)));
        };
    }

    private double number(int bits) {
        return bits % 4 == 0 && random.nextInt(50) == 0
                ? SPECIAL_NUMBERS[random.nextInt(SPECIAL_NUMBERS.length)]
                : Math.scalb(random.nextGaussian(), bits - 64);
    }

    private String text(int bits) {
        StringBuilder text = new StringBuilder(bits % 2 == 0 ? "" : "x".repeat(bits % 70));
        for (int left = random.nextInt(bits / 4 + 2); left > 0; left--) {
            text.appendCodePoint(CHARACTERS[random.nextInt(CHARACTERS.length)]);
        }
        return text.toString();
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
