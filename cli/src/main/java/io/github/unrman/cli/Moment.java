package io.github.unrman.cli;

import io.github.unrman.PointInTime;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An SCN or a time, as the user typed it. A number such as 20260302 is both.
 *
 * @param wholeDay whether no time of day was typed, so that {@code time} is the day's last second
 */
record Moment(String option, @Nullable Long scn, @Nullable LocalDateTime time, boolean wholeDay) {
    private static final Pattern SCN = Pattern.compile("(SCN ?[:=]? ?)?(-?\\d{1,18}|\\d{1,3}(,\\d{3}){1,5})");
    private static final Pattern DIGITS_OF_A_DATE =
            Pattern.compile("(20\\d\\d)(\\d\\d)(\\d\\d)(?:(\\d\\d)(\\d\\d)(\\d\\d)?)?");

    /** Also takes "latest". */
    static PointInTime point(String option, String typed) {
        return isLatest(typed) ? PointInTime.LATEST : parse(option, typed).point(false);
    }

    /** For the start of a range, where a date alone means the start of that day. */
    static PointInTime start(String option, String typed) {
        return isLatest(typed) ? PointInTime.LATEST : parse(option, typed).point(true);
    }

    static Moment parse(String option, String typed) {
        return parse(option, typed, LocalDate.now(ZoneId.systemDefault()));
    }

    static Moment parse(String option, String typed, LocalDate today) {
        String text = typed.replaceAll("[\\s\\p{Z}]+", " ").strip().toUpperCase(Locale.ROOT);
        Matcher number = SCN.matcher(text);
        if (number.matches()) {
            long scn = Long.parseLong(number.group(2).replace(",", ""));
            Matcher digits = DIGITS_OF_A_DATE.matcher(text);
            return digits.matches() ? alsoADate(option, scn, digits, today) : new Moment(option, scn, null, false);
        }
        try {
            TypedTime time = TypedTime.of(text, today);
            return at(option, null, time.date(), time.timeOfDay());
        } catch (DateTimeException e) {
            throw Refusal.usage(option + " '" + typed + "' " + e.getMessage());
        }
    }

    /** The refusal of a number that is a date too. */
    Refusal ambiguity() {
        String spelled = String.valueOf(wholeDay && time != null ? time.toLocalDate() : time);
        return Refusal.of(
                Reason.AMBIGUOUS,
                option + " " + scn + " could be a date or an SCN",
                Remedy.other("For the date, write " + option + " " + spelled),
                Remedy.other("For the SCN, write " + option + " scn:" + scn));
    }

    private static boolean isLatest(String typed) {
        return typed.strip().equalsIgnoreCase("latest");
    }

    private static Moment alsoADate(String option, long scn, Matcher digits, LocalDate today) {
        try {
            LocalDate date = LocalDate.of(field(digits, 1), field(digits, 2), field(digits, 3));
            LocalTime time =
                    digits.group(4) == null ? null : LocalTime.of(field(digits, 4), field(digits, 5), field(digits, 6));
            return date.isAfter(today.plusYears(1))
                    ? new Moment(option, scn, null, false)
                    : at(option, scn, date, time);
        } catch (DateTimeException noDate) {
            return new Moment(option, scn, null, false);
        }
    }

    private static int field(Matcher digits, int group) {
        return digits.group(group) == null ? 0 : Integer.parseInt(digits.group(group));
    }

    private static Moment at(String option, @Nullable Long scn, LocalDate date, @Nullable LocalTime time) {
        return new Moment(option, scn, date.atTime(time == null ? LocalTime.of(23, 59, 59) : time), time == null);
    }

    /** Redo has a state for each SCN, so the two readings of a number always differ here. */
    private PointInTime point(boolean start) {
        if (scn != null && time != null) {
            throw ambiguity();
        }
        return new PointInTime(
                scn, start && wholeDay && time != null ? time.toLocalDate().atStartOfDay() : time);
    }
}
