package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SmallTypesTest {
    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void floatsEqualWhatTheDriverEncoded(int seed) {
        Random random = new Random(seed);
        List<Double> doubles = new ArrayList<>(
                List.of(0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE));
        List<Float> floats =
                new ArrayList<>(doubles.stream().map(Double::floatValue).toList());
        for (int i = 0; i < 2000; i++) {
            doubles.add(Double.longBitsToDouble(random.nextLong()));
            floats.add(Float.intBitsToFloat(random.nextInt()));
        }

        assertThat(Decoded.all(
                        "BINARY_DOUBLE",
                        doubles.stream()
                                .map(v -> new BINARY_DOUBLE(v).getBytes())
                                .toList()))
                .isEqualTo(doubles.stream().map(Object::toString).toList());
        assertThat(Decoded.all(
                        "BINARY_FLOAT",
                        floats.stream().map(v -> new BINARY_FLOAT(v).getBytes()).toList()))
                .isEqualTo(floats.stream().map(Object::toString).toList());
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void intervalsEqualWhatTheDriverEncoded(int seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 500; i++) {
            String sign = random.nextBoolean() ? "-" : "";
            int leading = random.nextInt(1_000_000_000) >> random.nextInt(32);
            int[] parts = IntStream.of(12, 24, 60, 60, 1_000_000_000)
                    .map(end -> random.nextInt(2) * random.nextInt(end))
                    .toArray();
            String seconds = String.format(Locale.ROOT, "%d.%09d", parts[3], parts[4]);
            byte[] months = INTERVALYM.toBytes(sign + leading + "-" + parts[0]);
            byte[] days = INTERVALDS.toBytes(sign + leading + " " + parts[1] + ":" + parts[2] + ":" + seconds);

            assertThat(Period.parse(Decoded.all("INTERVAL YEAR TO MONTH", List.of(months))
                            .get(0)))
                    .isEqualTo(Period.parse(sign + "P" + leading + "Y" + parts[0] + "M"));
            assertThat(Duration.parse(
                            Decoded.all("INTERVAL DAY TO SECOND", List.of(days)).get(0)))
                    .isEqualTo(Duration.parse(
                            sign + "P" + leading + "DT" + parts[1] + "H" + parts[2] + "M" + seconds + "S"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BOOLEAN,00,0",
        "BOOLEAN,01,1",
        "RAW(3),00ff80,00ff80",
        "INTERVAL YEAR TO MONTH,7ffffffb39,-P5Y3M",
        "INTERVAL DAY TO SECOND,8000000248535e9b2e0200,P2DT12H23M34.456000S",
        "UROWID,02040100009a02c102fe,*BAEAAJoCwQL+",
        "UROWID,010000d7890006000100e20016,AAANeJAAGAAAQDiAAW",
        "UROWID,010000007a000100000001000a,AAAAB6AABAAAAABAAK",
        "BFILE,001a00010808000000010000000000000000000344495200 05612e706e67,DIR/a.png",
        "BFILE,001a0001080800000001000000000000000344495200 05612e706e67,DIR/a.png"
    })
    void values(String type, String hex, String expected) {
        assertThat(Decoded.one(type, hex.replace(" ", ""))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "BOOLEAN,02,not a BOOLEAN",
        "BOOLEAN,0100,not a BOOLEAN",
        "BINARY_DOUBLE,c3067333,not a BINARY_DOUBLE",
        "INTERVAL YEAR TO MONTH,8000000148,not an INTERVAL",
        "INTERVAL YEAR TO MONTH,800000013b,not an INTERVAL",
        "INTERVAL YEAR TO MONTH,000000003c,not an INTERVAL",
        "INTERVAL DAY TO SECOND,80000000543c3c80000000,not an INTERVAL",
        "INTERVAL DAY TO SECOND,800000013c3c3c7fffffff,not an INTERVAL",
        "TIMESTAMP WITH TIME ZONE,7869010b100910019bfcc0403c,not a TIMESTAMP",
        "TIMESTAMP WITH TIME ZONE,7869010b100910019bfcc0,not a TIMESTAMP",
        "ROWID,0000d789018000e200,not a ROWID",
        "UROWID,010000d7890406000000e20016,not a UROWID",
        "UROWID,0301,neither",
        "BFILE,001a00010808000000010000000000000003444952,known layout"
    })
    void badValues(String type, String hex, String cause) {
        assertThat(Decoded.one(type, hex)).startsWith(Decoded.BAD).contains(hex, cause);
    }
}
