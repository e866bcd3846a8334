package io.github.unrman.decoder.value;

import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/** A date or timestamp in ISO 8601. A zone is kept as in RFC 9557: {@code 2026-03-31T23:00:00+02:00[Europe/Paris]}. */
record TimeText(OracleType source) {
    /** Read only once a value has a region. */
    private static final class Regions {
        static final Properties NAMES = new Properties();
        static final Set<String> WITH_RULES = ZoneId.getAvailableZoneIds();

        static {
            try (InputStream in = TimeText.class.getResourceAsStream("regions.properties")) {
                NAMES.load(Objects.requireNonNull(in));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    void render(byte[] data, int offset, int length, TextOutput out) {
        boolean zoned = source.kind() == Kind.TIMESTAMP_WITH_TIME_ZONE;
        boolean fits = zoned
                ? length == StoredTime.ZONED_LENGTH && StoredTime.hasZone(data, offset)
                : length == StoredTime.DATE_LENGTH
                        || (length == StoredTime.TIMESTAMP_LENGTH && source.kind() != Kind.DATE);
        long second = StoredTime.epochSecond(data, offset);
        int nanos = StoredTime.nanos(data, offset, length);
        if (!fits || second == StoredTime.MALFORMED || nanos < 0) {
            throw new UnreadableValue("is not a " + source + " that the ISO calendar has");
        }
        LocalDateTime stored = LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC);
        out.put(
                zoned
                        ? withZone(stored.atOffset(ZoneOffset.UTC), data, offset)
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(stored));
    }

    /** The stored fields are in UTC, so the instant never depends on a region's rules. */
    private static String withZone(OffsetDateTime utc, byte[] data, int offset) {
        int id = StoredTime.region(data, offset);
        if (id < 0) {
            ZoneOffset stored = ZoneOffset.ofTotalSeconds(60 * StoredTime.offsetMinutes(data, offset));
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(utc.withOffsetSameInstant(stored));
        }
        String region = Regions.NAMES.getProperty(Integer.toString(id));
        if (region == null) {
            throw new UnreadableValue("is in the time zone region " + id + ", whose name is not known");
        }
        ZoneId rules = Regions.WITH_RULES.contains(region) ? ZoneId.of(region) : ZoneOffset.UTC;
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(utc.atZoneSameInstant(rules)) + "[" + region + "]";
    }
}
