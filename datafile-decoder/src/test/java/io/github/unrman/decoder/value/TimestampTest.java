package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.ZonedText;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import oracle.sql.DATE;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;
import oracle.sql.ZONEIDMAP;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampTest {
    private static final String LOCAL = "TIMESTAMP WITH LOCAL TIME ZONE";

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void datesAndTimestampsEqualWhatTheDriverEncoded(int seed) throws SQLException {
        Random random = new Random(seed);
        for (int digits = -1; digits <= 9; digits++) {
            List<byte[]> stored = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < 500; i++) {
                LocalDateTime time =
                        digits > 6 ? draw(random, 1678, 2262, digits) : draw(random, 1, 9999, Math.max(digits, 0));
                stored.add(digits < 0 ? new DATE(time).getBytes() : new TIMESTAMP(time).getBytes());
                expected.add(time.toString());
            }
            assertThat(Decoded.all(digits < 0 ? "DATE" : "TIMESTAMP(" + digits + ")", stored))
                    .isEqualTo(expected);
            assertThat(stored.stream()
                            .map(v -> StoredValues.date(v, 0, v.length).toString()))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void zonedTimestampsAreTheInstantThatTheDriverEncoded(int seed) throws SQLException {
        Random random = new Random(seed);
        List<String> zones =
                List.of("+14:00", "-12:00", "-03:30", "+05:45", "UTC", "America/New_York", "Asia/Shanghai");
        for (int i = 0; i < 300; i++) {
            ZonedDateTime time = draw(random, 1995, 2030, 6).atZone(ZoneId.of(zones.get(i % zones.size())));
            byte[] stored = (i % zones.size() < 4 ? new TIMESTAMPTZ(time.toOffsetDateTime()) : new TIMESTAMPTZ(time))
                    .getBytes();
            assertThat(Decoded.all("TIMESTAMP WITH TIME ZONE", List.of(stored)))
                    .containsExactly(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC)
                            .toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/London", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata", "UTC"})
    void localTimesAreTakenFromTheDatabaseRegionToUtc(String region) throws SQLException {
        Random random = new Random(1);
        ZoneId zone = ZoneId.of(region);
        List<byte[]> stored = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        while (stored.size() < 2000) {
            LocalDateTime time = random.nextBoolean() ? draw(random, 1800, 2050, 6) : draw(random, 2, 9999, 6);
            if (zone.getRules().getValidOffsets(time).size() == 1) {
                stored.add(new TIMESTAMP(time).getBytes());
                expected.add(LocalDateTime.ofInstant(time.atZone(zone).toInstant(), ZoneOffset.UTC)
                        .toString());
            }
        }
        assertThat(Decoded.all(Decoded.column(LOCAL), zone(region.toUpperCase(Locale.ROOT)), stored))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "00:00,7872021b120321,2014-02-27T17:02:32",
        "-0:30,7872021b120321,2014-02-27T17:32:32",
        "+05:30,7872021b120321,2014-02-27T11:32:32",
        "MST,7872021b120321,2014-02-28T00:02:32",
        "America/New_York,78790b07013c3c,2021-11-07T04:59:59",
        "America/New_York,78790b07020101,skip or repeat",
        "America/New_York,78790b07030101,2021-11-07T07:00",
        "America/New_York,7879030e031f01,skip or repeat"
    })
    void localTimesByDatabaseZone(String zone, String hex, String expected) {
        assertThat(Decoded.one(Decoded.column(LOCAL), zone(zone), hex)).contains(expected);
    }

    @Test
    void aLocalTimeNeedsAKnownZone() {
        for (String zone : Arrays.asList(null, "Mars/Olympus", "+25:00")) {
            assertThatThrownBy(() -> ValueDecoders.of(Decoded.column(LOCAL), zone(zone)))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("NAME=timestamp");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TIMESTAMP(9),7aa2040b18301132f2d7ff,2262-04-11T23:47:16.854775807",
        "TIMESTAMP(9),74b10915010d2c08a7f200,1677-09-21T00:12:43.145224192",
        "DATE,35580101010101,-4711-01-01T00:00",
        "DATE,64630c1f183c3c,0000-12-31T23:59:59",
        "DATE,63640101010101,-0099-01-01T00:00",
        "DATE,73b60a04010101,1582-10-04T00:00",
        "DATE,73b60a0f010101,1582-10-15T00:00",
        "DATE,7864021d010101,2000-02-29T00:00",
        "DATE,c7c70c1f183c3c,9999-12-31T23:59:59"
    })
    void edgesKeepTheirFields(String type, String hex, String expected) {
        assertThat(Decoded.one(type, hex)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7aa2040b18301132f2d800", "c7c70c1f010101", "74b10915010d2c08a7f1ff"})
    void nanosAreNeverWrapped(String hex) {
        assertThat(Decoded.one("TIMESTAMP(9)", hex)).startsWith(Decoded.BAD).contains(hex, "TIMESTAMP_UNIT=micros");
    }

    @Test
    void digitsAreDroppedOnlyOnRequest() {
        OracleType type = Decoded.column("TIMESTAMP(9)").oracleType();
        Column micros = new Column("C", type, TypeMapping.of(type, TimestampUnit.MICROS));

        assertThat(Decoded.one(micros, "7aa2040b18301132f2d800")).isEqualTo("2262-04-11T23:47:16.854775");
        assertThat(Decoded.one("TIMESTAMP(6)", "7aa2040b18301132f2d800")).contains("more fractional digits");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7364021d010101",
                "64640101010101",
                "00000000000000",
                "35570101010101",
                "c8640101010101",
                "78c80101010101",
                "78630101010101",
                "63650101010101",
                "78640001010101",
                "78640d01010101",
                "78641101010101",
                "78640100010101",
                "7864041f010101",
                "78640101000101",
                "78640101190101",
                "78640101013d01",
                "7864010101013d",
                "78640101010100",
                "786401010101ff",
                "786401010101",
                "786401010101013b9aca00",
                "78640101010101ffffffff"
            })
    void impossibleDatesAreBad(String hex) {
        byte[] stored = HexFormat.of().parseHex(hex);

        assertThat(Decoded.one("DATE", hex)).startsWith(Decoded.BAD).contains(hex);
        assertThat(Decoded.one("TIMESTAMP", hex)).startsWith(Decoded.BAD);
        assertThatThrownBy(() -> StoredValues.date(stored, 0, stored.length))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static ValueContext zone(@Nullable String zone) {
        return new ValueContext(OracleCharset.AL32UTF8, zone, false);
    }

    private static LocalDateTime draw(Random random, int firstYear, int endYear, int digits) {
        int step = BigInteger.TEN.pow(9 - digits).intValue();
        return LocalDate.of(random.nextInt(firstYear, endYear), 1, 1)
                .atStartOfDay()
                .plusSeconds(random.nextInt(366 * 86_400))
                .withNano(random.nextInt(1_000_000_000) / step * step);
    }

    @Test
    void asTextAZonedTimestampKeepsItsOffsetOrAnyRegionThatTheDriverKnows() throws SQLException {
        Column text =
                new Column("Z", OracleType.of(OracleType.Kind.TIMESTAMP_WITH_TIME_ZONE), ColumnType.Simple.STRING);
        ZonedDateTime paris = ZonedDateTime.parse("2026-03-31T23:00:00.000000001+02:00[Europe/Paris]");
        OffsetDateTime last = OffsetDateTime.parse("9999-12-31T01:02:03-03:30");
        List<byte[]> stored = List.of(new TIMESTAMPTZ(paris).getBytes(), new TIMESTAMPTZ(last).getBytes());
        assertThat(Decoded.all(text, zone(null), stored)).containsExactly(paris.toString(), last.toString());

        List<Integer> ids = IntStream.range(0, 1 << 13)
                .filter(id -> ZONEIDMAP.getRegion(id) != null)
                .boxed()
                .toList();
        List<byte[]> everywhere = ids.stream()
                .map(id -> {
                    byte[] value = stored.get(0).clone();
                    value[11] = (byte) (0x80 | (id >> 6));
                    value[12] = (byte) (id << 2);
                    return value;
                })
                .toList();
        List<ZonedText> read = Decoded.all(text, zone(null), everywhere).stream()
                .map(ZonedText::parse)
                .toList();
        assertThat(read)
                .hasSizeGreaterThan(600)
                .allMatch(value -> value.time().toInstant().equals(paris.toInstant()));
        assertThat(read.stream().map(ZonedText::region))
                .isEqualTo(ids.stream().map(ZONEIDMAP::getRegion).toList());
    }
}
