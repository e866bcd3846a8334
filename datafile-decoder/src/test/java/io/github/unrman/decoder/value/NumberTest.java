package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import oracle.sql.NUMBER;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTest {
    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void textEqualsWhatTheDriverEncoded(int seed) throws SQLException {
        Random random = new Random(seed);
        List<BigDecimal> values = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            values.add(draw(random, 38, random.nextBoolean() ? random.nextInt(-80, 120) : random.nextInt(-6, 12)));
        }
        List<byte[]> stored = encode(values);
        List<String> expected =
                values.stream().map(v -> v.stripTrailingZeros().toPlainString()).toList();

        assertThat(Decoded.all("NUMBER", stored)).isEqualTo(expected);
        assertThat(stored.stream().map(v -> StoredValues.number(v, 0, v.length).toPlainString()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void decimalsAreExactOrBadAtEveryPrecisionAndScale(int seed) throws SQLException {
        Random random = new Random(seed);
        for (int precision = 1; precision <= 38; precision++) {
            for (int scale = 0; scale <= precision; scale++) {
                List<BigDecimal> values = new ArrayList<>();
                BigDecimal limit = BigDecimal.TEN.pow(precision - scale);
                BigDecimal largest = limit.subtract(BigDecimal.ONE.movePointLeft(scale));
                values.addAll(List.of(limit, limit.negate(), largest, largest.negate(), BigDecimal.ZERO));
                for (int i = 0; i < 20; i++) {
                    values.add(draw(random, Math.min(38, precision + 1), scale + random.nextInt(-3, 3)));
                }
                Column column = new Column(
                        "C", OracleType.of(OracleType.Kind.NUMBER), new ColumnType.Decimal(precision, scale));
                List<String> decoded = Decoded.all(column, encode(values));
                for (int i = 0; i < values.size(); i++) {
                    BigDecimal value = values.get(i);
                    if (value.stripTrailingZeros().scale() <= scale
                            && value.abs().compareTo(limit) < 0) {
                        assertThat(decoded.get(i))
                                .isEqualTo(value.setScale(scale, RoundingMode.UNNECESSARY)
                                        .toPlainString());
                    } else {
                        assertThat(decoded.get(i)).startsWith(Decoded.BAD).contains("cannot hold");
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void integersOfEverySize(int seed) {
        Random random = new Random(seed);
        List<Long> values = new ArrayList<>(List.of(0L, Long.MAX_VALUE, Long.MIN_VALUE));
        random.longs(3000).forEach(v -> values.add(v >> random.nextInt(64)));
        List<byte[]> stored =
                values.stream().map(v -> NUMBER.toBytes(v.longValue())).toList();

        assertThat(Decoded.all("NUMBER(18)", stored))
                .isEqualTo(values.stream().map(Object::toString).toList());
        assertThat(stored.stream().map(v -> StoredValues.integer(v, 0, v.length)))
                .isEqualTo(values);
        assertThat(stored.stream().map(v -> StoredValues.integer(Arrays.copyOf(v, 40), 0, v.length)))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"9223372036854775808", "-9223372036854775809", "18446744073709551617", "1E+40", "1.5"})
    void anIntegerIsNeverWrappedOrRounded(String value) throws SQLException {
        byte[] stored = NUMBER.toBytes(new BigDecimal(value));

        assertThat(Decoded.all("NUMBER(18)", List.of(stored)).get(0)).contains("INT64 cannot hold", "NAME=text");
        assertThatThrownBy(() -> StoredValues.integer(stored, 0, stored.length))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void doublesAreTheNearest(int seed) throws SQLException {
        Random random = new Random(seed);
        List<BigDecimal> values = Stream.generate(() -> draw(random, 15, random.nextInt(-30, 30)))
                .limit(3000)
                .toList();

        assertThat(Decoded.all(asDouble(), encode(values)))
                .isEqualTo(values.stream()
                        .map(v -> Double.valueOf(v.toString()).toString())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "9007199254740992,9.007199254740992E15",
        "9007199254740993,bad",
        "0.30000000000000004,0.30000000000000004",
        "0.3333333333333333333333,bad"
    })
    void aDoubleMustGiveItsDigitsBack(BigDecimal value, String expected) throws SQLException {
        assertThat(Decoded.all(asDouble(), encode(List.of(value))).get(0)).startsWith(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c1",
                "c100",
                "c165",
                "c1ff",
                "c10102",
                "c20201",
                "3e64",
                "3e66",
                "3e6566",
                "3e0166",
                "3e6666",
                "3e646566",
                "8001",
                "c102020202020202020202020202020202020202020202",
                "c1020202020202020202ff02"
            })
    void malformedNumbersAreBadInEveryForm(String hex) {
        for (String type : List.of("NUMBER", "NUMBER(18)", "NUMBER(18,4)", "NUMBER(38,20)")) {
            assertThat(Decoded.one(type, hex)).isEqualTo("bad: the stored value " + hex + " is not a NUMBER");
        }
    }

    @ParameterizedTest
    @CsvSource({"00,-Infinity", "ff65,Infinity"})
    void infinitiesAreBadUnlessTheirTypeIsChosen(String hex, String text) {
        OracleType number = OracleType.of(OracleType.Kind.NUMBER);

        assertThat(Decoded.one("NUMBER", hex)).contains("is an infinite NUMBER");
        assertThat(Decoded.one(new Column("C", number, ColumnType.Simple.STRING, true), hex))
                .isEqualTo(text);
        assertThat(Decoded.one(new Column("C", number, ColumnType.Simple.DOUBLE, true), hex))
                .isEqualTo(text);
    }

    @Test
    void extremesAreWrittenInFull() {
        assertThat(Decoded.one("NUMBER", "c0" + "22".repeat(20))).isEqualTo("0." + "3".repeat(40));
        assertThat(Decoded.one("NUMBER", "8002")).isEqualTo("0." + "0".repeat(129) + "1");
        assertThat(Decoded.one("NUMBER", "ff645b")).isEqualTo("999" + "0".repeat(123));
        assertThat(Decoded.one("NUMBER", "7f" + "02".repeat(20))).isEqualTo("-0." + "0".repeat(128) + "9".repeat(40));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"NUMBER(6,-2)|c30d23|DECIMAL(8,0)|123400", "NUMBER(3,5)|bf0d1f|DECIMAL(5,5)|0.00123"})
    void scalesOutsideThePrecision(String ddl, String hex, String type, String value) {
        assertThat(Decoded.column(ddl).type()).hasToString(type);
        assertThat(Decoded.one(ddl, hex)).isEqualTo(value);
    }

    private static Column asDouble() {
        return new Column("C", OracleType.of(OracleType.Kind.NUMBER), ColumnType.Simple.DOUBLE);
    }

    private static BigDecimal draw(Random random, int maxDigits, int scale) {
        BigInteger digits = new BigInteger(160, random).mod(BigInteger.TEN.pow(random.nextInt(maxDigits) + 1));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
    }

    private static List<byte[]> encode(List<BigDecimal> values) throws SQLException {
        List<byte[]> stored = new ArrayList<>();
        for (BigDecimal value : values) {
            stored.add(NUMBER.toBytes(value));
        }
        return stored;
    }
}
