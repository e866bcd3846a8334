package io.github.unrman.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.unrman.Values;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Our digit arithmetic against the JDK's. */
class ValueTextTest {
    private static final int VALUES = 20_000 * Integer.getInteger("unrman.seeds", 1);

    private final Random random = new Random(1);

    private static String text(ColumnType type, long high, long low) {
        ColumnBatch batch =
                new ColumnBatch(List.of(new Column("C", OracleType.of(OracleType.Kind.TIMESTAMP), type)), 1);
        batch.start(1);
        if (batch.vector(0) instanceof WideDecimalVector wide) {
            wide.high()[0] = high;
            wide.low()[0] = low;
        } else {
            ((LongVector) batch.vector(0)).values()[0] = low;
        }
        return Values.text(batch, 0, 0);
    }

    @Test
    void decimals() {
        assertThat(text(Simple.INT64, 0, Long.MIN_VALUE)).isEqualTo(Long.toString(Long.MIN_VALUE));
        for (int i = 0; i < VALUES; i++) {
            BigInteger size = switch (i % 3) {
                case 0 -> new BigInteger(random.nextInt(126), random);
                case 1 -> BigInteger.TEN.pow(random.nextInt(38)).subtract(BigInteger.valueOf(random.nextInt(2)));
                default -> BigInteger.ONE.shiftLeft(random.nextInt(126));
            };
            BigInteger unscaled = random.nextBoolean() ? size : size.negate();
            int precision = size.bitLength() < 59 && random.nextBoolean() ? 18 : 38;
            int scale = random.nextInt(precision + 1);
            assertThat(text(
                            new ColumnType.Decimal(precision, scale),
                            unscaled.shiftRight(64).longValue(),
                            unscaled.longValue()))
                    .isEqualTo(new BigDecimal(unscaled, scale).toPlainString());
        }
    }

    @Test
    void everyDayOfTheUsualYearsAndOfThoseBeside() {
        for (LocalDate day = LocalDate.of(1899, 1, 1); day.getYear() < 2102; day = day.plusDays(1)) {
            assertThat(text(new ColumnType.Timestamp(TimestampUnit.MILLIS, false), 0, day.toEpochDay() * 86_400_000))
                    .startsWith(day + " 00:00:00");
        }
    }

    @Test
    void timestamps() {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);
        for (int i = 0; i < VALUES; i++) {
            Instant time = Instant.ofEpochSecond(
                    random.nextLong(-210_000_000_000L, 253_402_300_800L), 1000L * random.nextInt(1_000_000));
            assertThat(text(
                            new ColumnType.Timestamp(TimestampUnit.MICROS, true),
                            0,
                            time.getEpochSecond() * 1_000_000 + time.getNano() / 1000))
                    .isEqualTo(format.format(time));
        }
    }

    @Test
    void floatsHaveTheirShortestDigits() {
        for (int i = 0; i < VALUES; i++) {
            double value = i % 2 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(10));
            assertThat(text(Simple.DOUBLE, 0, Double.doubleToRawLongBits(value)))
                    .isEqualTo(NumberOutput.toString(value, true));
            assertThat(text(Simple.FLOAT, 0, Float.floatToRawIntBits((float) value)))
                    .isEqualTo(NumberOutput.toString((float) value, true));
        }
    }
}
