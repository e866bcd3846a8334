package io.github.unrman.cli;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date with or without a time of day, in the ways that people, SQL*Plus and RMAN write them. */
record TypedTime(LocalDate date, @Nullable LocalTime timeOfDay) {
    private static final Pattern FORMS = Pattern.compile("""
            ( (?<word>TODAY|YESTERDAY)
            | (?<first>\\d{1,4}|[A-Z]{3,9}) [-/.\\x20]{1,2} (?<second>\\d\\d?|[A-Z]{3,9}) [-/.,\\x20]{1,2} (?<third>\\d{1,4}) )
            ( [T:_,\\x20]{1,2} (?<hour>\\d\\d?) ([:.](?<minute>\\d\\d) ([:.](?<seconds>\\d\\d) ([.,](?<fraction>\\d{1,9}))? )? )?
              \\x20? (?<half>[AP]M)? )?
            \\x20? (?<zone> Z | UTC.* | GMT.* | [A-Z]{1,3}T | [-+]\\d\\d?(:?\\d\\d)? | [A-Z]+/[A-Z_/]+ )?
            """, Pattern.COMMENTS);
    private static final String EXAMPLE = "such as '2026-03-31 23:00'";
    private static final int MONTHS = 12;
    private static final int NANO_DIGITS = 9;

    /**
     * Reads text in upper case with single blanks.
     *
     * @throws DateTimeException whose message continues a sentence that starts with the text
     */
    static TypedTime of(String text, LocalDate today) {
        Matcher parts = FORMS.matcher(text);
        if (!parts.matches()
                || (parts.group("hour") != null && parts.group("minute") == null && parts.group("half") == null)) {
            throw new DateTimeException(
                    text.matches("\\d\\d?:\\d\\d.{0,7}")
                            ? "has no date; give one, " + EXAMPLE + " or 'yesterday 23:00'"
                            : "is neither an SCN nor a time " + EXAMPLE);
        } else if (parts.group("zone") != null) {
            throw new DateTimeException("has a time zone. Backups and logs record the database server's clock and not"
                    + " its zone, so give the time on that clock, with no zone");
        }
        String word = parts.group("word");
        LocalDate date = word != null
                ? today.minusDays(word.equals("TODAY") ? 0 : 1)
                : date(parts.group("first"), parts.group("second"), parts.group("third"), today);
        return new TypedTime(date, parts.group("hour") == null ? null : timeOfDay(parts));
    }

    private static LocalDate date(String first, String second, String third, LocalDate today) {
        if (first.matches("\\d{4}")) {
            return date(Integer.parseInt(first), month(second), Integer.parseInt(third));
        } else if (isWord(first) != isWord(second) && third.length() % 2 == 0) {
            // As with Oracle's DD-MON-RR, two digits are the nearest such year.
            int typed = Integer.parseInt(third);
            int year = third.length() == 4
                    ? typed
                    : today.getYear() + Math.floorMod(typed - today.getYear() + 50, 100) - 50;
            return date(year, month(isWord(first) ? first : second), Integer.parseInt(isWord(first) ? second : first));
        } else if (!isWord(first) && !isWord(second) && third.length() == 4) {
            int one = Integer.parseInt(first);
            int other = Integer.parseInt(second);
            if (one == other || Math.max(one, other) > MONTHS) {
                return date(Integer.parseInt(third), Math.min(one, other), Math.max(one, other));
            }
            throw new DateTimeException("is ambiguous, since the day or the month may come first; write "
                    + date(Integer.parseInt(third), other, one) + " or " + date(Integer.parseInt(third), one, other));
        }
        throw new DateTimeException("is ambiguous, since nothing marks its year; write it in full, " + EXAMPLE);
    }

    private static LocalDate date(int year, int month, int day) {
        try {
            return LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            throw new DateTimeException("names a day that does not exist", e);
        }
    }

    private static boolean isWord(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static int month(String part) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(part)) {
                return month.getValue();
            }
        }
        if (isWord(part)) {
            throw new DateTimeException("has no English name of a month; write its number, " + EXAMPLE);
        }
        return Integer.parseInt(part);
    }

    private static LocalTime timeOfDay(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        int minute = Integer.parseInt(Objects.toString(parts.group("minute"), "0"));
        int second = Integer.parseInt(Objects.toString(parts.group("seconds"), "0"));
        if (minute > 59 || second > 59 || (half == null ? hour > 23 : hour < 1 || hour > 12)) {
            throw new DateTimeException("names a time of day that does not exist");
        }
        String nanos =
                (Objects.toString(parts.group("fraction"), "") + "0".repeat(NANO_DIGITS)).substring(0, NANO_DIGITS);
        return LocalTime.of(
                half == null ? hour : hour % 12 + (half.equals("PM") ? 12 : 0),
                minute,
                second,
                Integer.parseInt(nanos));
    }
}
