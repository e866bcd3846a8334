package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** The published encodings of every type that is not a LOB. */
class PublishedValuesTest {
    @Test
    void numbers() {
        for (PublishedValues v : PublishedValues.ofTypes("NUMBER")) {
            assertThat(Decoded.one("NUMBER", v.hex()))
                    .isEqualTo(new BigDecimal(v.value()).stripTrailingZeros().toPlainString());
        }
    }

    @Test
    void floats() {
        for (PublishedValues v : PublishedValues.ofTypes("BINARY_.*")) {
            assertThat(Decoded.one(v.type(), v.hex())).isEqualTo(v.value());
        }
    }

    @Test
    void text() {
        for (PublishedValues v : PublishedValues.ofTypes("CHAR:AL32UTF8")) {
            assertThat('"' + Decoded.one("CHAR(20)", v.hex()) + '"').isEqualTo(v.value());
        }
    }

    @Test
    void datesAndTimestamps() {
        for (PublishedValues v : PublishedValues.ofTypes("DATE|TIMESTAMP")) {
            LocalDateTime time = fields(v);
            assertThat(Decoded.one(v.type(), v.hex()))
                    .isEqualTo(time.plusYears(time.getYear() < 0 ? 1 : 0).toString());
        }
    }

    @Test
    void zonedTimestamps() {
        for (PublishedValues v : PublishedValues.ofTypes("TIMESTAMP_TZ")) {
            assertThat(Decoded.one("TIMESTAMP WITH TIME ZONE", v.hex()))
                    .isEqualTo(utc(v, v.value().split(" ", -1)[2]));
        }
        for (PublishedValues v : PublishedValues.ofTypes("TIMESTAMP_LTZ")) {
            ValueContext mountain = new ValueContext(OracleCharset.AL32UTF8, "MST", false);
            assertThat(Decoded.one(Decoded.column("TIMESTAMP WITH LOCAL TIME ZONE"), mountain, v.hex()))
                    .isEqualTo(utc(v, "-07:00"));
        }
    }

    @Test
    void intervals() {
        for (PublishedValues v : PublishedValues.ofTypes("INTERVAL_YM")) {
            assertThat(Period.parse(Decoded.one("INTERVAL YEAR TO MONTH", v.hex())))
                    .isEqualTo(Period.parse(v.value().replaceAll("(.)(\\d+)-(\\d+)", "$1P$2Y$3M")));
        }
        for (PublishedValues v : PublishedValues.ofTypes("INTERVAL_DS")) {
            assertThat(Duration.parse(Decoded.one("INTERVAL DAY TO SECOND", v.hex())))
                    .isEqualTo(
                            Duration.parse(v.value().replaceAll("(.)(\\d+) (\\d+):(\\d+):(.*)", "$1P$2DT$3H$4M$5S")));
        }
    }

    @Test
    void rowIds() {
        assertThat(PublishedValues.ofTypes("ROWID")).singleElement().satisfies(v -> {
            assertThat(v.value()).isEqualTo("object 55177 file 6 block 226 slot 22");
            assertThat(Decoded.one("ROWID", v.hex())).isEqualTo("AAANeJ" + "AAG" + "AAAADi" + "AAW");
        });
    }

    private static LocalDateTime fields(PublishedValues v) {
        String[] parts = v.value().split(" ", -1);
        return LocalDateTime.parse(parts[0] + "T" + parts[1]);
    }

    private static String utc(PublishedValues v, String zone) {
        return LocalDateTime.ofInstant(fields(v).atZone(ZoneId.of(zone)).toInstant(), ZoneOffset.UTC)
                .toString();
    }
}
