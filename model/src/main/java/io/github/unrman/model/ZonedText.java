package io.github.unrman.model;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The parts of a TIMESTAMP WITH TIME ZONE that is held as text, such as {@code 2026-03-31T23:00:00+02:00[Europe/Paris]}. */
public record ZonedText(OffsetDateTime time, @Nullable String region) {
    public static boolean isTypeOf(Column column) {
        return column.type() == ColumnType.Simple.STRING
                && column.oracleType().kind() == OracleType.Kind.TIMESTAMP_WITH_TIME_ZONE;
    }

    public static ZonedText parse(String text) {
        int bracket = text.indexOf('[');
        return bracket < 0
                ? new ZonedText(OffsetDateTime.parse(text), null)
                : new ZonedText(
                        OffsetDateTime.parse(text.substring(0, bracket)),
                        text.substring(bracket + 1, text.length() - 1));
    }

    public LocalDateTime inUtc() {
        return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }

    /** As Oracle writes it: the region, or the offset. */
    public String zone() {
        return region != null ? region : time.getOffset().getId().replace("Z", "+00:00");
    }
}
