package io.github.unrman.cli;

import io.github.unrman.PointInTime;
import io.github.unrman.model.Refusal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An SCN or a time, as the user typed it. */
record Moment(@Nullable Long scn, @Nullable LocalDateTime time) {
    /** Also takes "latest". */
    static PointInTime point(String option, String typed) {
        if (typed.strip().equalsIgnoreCase("latest")) {
            return PointInTime.LATEST;
        }
        Moment moment = parse(option, typed);
        return new PointInTime(moment.scn, moment.time);
    }

    /** For the start of a range, where a date alone means the start of that day. */
    static PointInTime start(String option, String typed) {
        PointInTime point = point(option, typed);
        return point.time() == null || typed.contains(":")
                ? point
                : PointInTime.of(point.time().toLocalDate().atStartOfDay());
    }

    static Moment parse(String option, String typed) {
        String text = typed.strip().toUpperCase(Locale.ROOT);
        try {
            if (!text.contains("-")) {
                return new Moment(Long.valueOf(text.replaceFirst("^SCN\\s*", "")), null);
            }
            String iso = text.replaceFirst("\\s+", "T");
            return new Moment(
                    null,
                    iso.contains("T")
                            ? LocalDateTime.parse(iso)
                            : LocalDate.parse(iso).atTime(LocalTime.of(23, 59, 59)));
        } catch (NumberFormatException | DateTimeParseException e) {
            throw Refusal.usage(option + " '" + typed + "' is neither an SCN nor a time such as '2026-03-31 23:00'");
        }
    }
}
