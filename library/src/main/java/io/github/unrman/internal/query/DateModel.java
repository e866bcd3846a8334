package io.github.unrman.internal.query;

import io.github.unrman.model.Refusal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one text by one of Oracle's datetime format models, with English names of months. */
final class DateModel {
    private static final Pattern ELEMENT = Pattern.compile(
            "YYYY|RRRR|YY|RR|MONTH|MON|MM|DD(?!D)|HH24|HH12|HH|MI|SS|FF[1-9]?|[AP]M|\"[^\"]*\"|[^\\p{Alnum}\"]+");
    private static final int CENTURY = 100;
    private static final int NANO_DIGITS = 9;

    private final String text;
    private final String model;
    private final boolean fractions;
    private final int thisYear;
    private final Map<ChronoField, Integer> fields = new EnumMap<>(ChronoField.class);
    private String rest;

    DateModel(String text, String model, boolean fractions, int thisYear) {
        this.text = text;
        this.model = model;
        this.fractions = fractions;
        this.thisYear = thisYear;
        rest = text.strip().toUpperCase(Locale.ROOT);
    }

    LocalDateTime read() {
        String upper = model.toUpperCase(Locale.ROOT);
        Matcher element = ELEMENT.matcher(upper);
        for (int at = 0; at < upper.length(); at = element.end()) {
            if (!element.region(at, upper.length()).lookingAt()
                    || (element.group().startsWith("FF") && !fractions)) {
                throw refusal("the format is not supported from " + upper.substring(at) + " on");
            }
            // As in Oracle, the text may end before the time of day does.
            if (!rest.isEmpty() || element.group().matches("[YR]+|MM|MON|MONTH|DD")) {
                take(element.group());
            }
        }
        if (!rest.isEmpty()) {
            throw refusal("the format ends before " + rest);
        } else if (!fields.containsKey(ChronoField.YEAR) || !fields.containsKey(ChronoField.MONTH_OF_YEAR)) {
            throw refusal("without a year and a month it depends on today's date");
        }
        try {
            LocalDateTime time = LocalDateTime.of(2000, 1, 1, 0, 0);
            for (ChronoField field : new ChronoField[] {
                ChronoField.YEAR,
                ChronoField.MONTH_OF_YEAR,
                ChronoField.DAY_OF_MONTH,
                ChronoField.HOUR_OF_DAY,
                ChronoField.CLOCK_HOUR_OF_AMPM,
                ChronoField.AMPM_OF_DAY,
                ChronoField.MINUTE_OF_HOUR,
                ChronoField.SECOND_OF_MINUTE,
                ChronoField.NANO_OF_SECOND
            }) {
                Integer value = fields.get(field);
                time = value == null ? time : time.with(field, value);
            }
            return time;
        } catch (DateTimeException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private void take(String element) {
        switch (element) {
            case "YYYY", "YY", "RRRR", "RR" -> set(ChronoField.YEAR, year(element));
            case "MM", "MON", "MONTH" -> set(ChronoField.MONTH_OF_YEAR, month(element));
            case "DD" -> set(ChronoField.DAY_OF_MONTH, number(element));
            case "HH24" -> set(ChronoField.HOUR_OF_DAY, number(element));
            case "HH", "HH12" -> set(ChronoField.CLOCK_HOUR_OF_AMPM, number(element));
            case "MI" -> set(ChronoField.MINUTE_OF_HOUR, number(element));
            case "SS" -> set(ChronoField.SECOND_OF_MINUTE, number(element));
            case "AM", "PM" ->
                set(ChronoField.AMPM_OF_DAY, match("[AP]M", element).equals("AM") ? 0 : 1);
            default -> {
                if (element.startsWith("FF")) {
                    String digits = match("\\d{1,9}", element) + "0".repeat(NANO_DIGITS);
                    set(ChronoField.NANO_OF_SECOND, Integer.parseInt(digits.substring(0, NANO_DIGITS)));
                } else if (element.startsWith("\"")) {
                    match(Pattern.quote(element.replace("\"", "").strip()), element);
                } else {
                    match("\\P{Alnum}*", element);
                }
            }
        }
    }

    /** YY is in this century, and RR in the nearest half of one. Both take four digits where no field follows at once. */
    private int year(String element) {
        boolean separated = !model.matches("(?is).*(YY|RR)[MDH].*");
        String digits = match(element.length() == 4 ? "\\d{1,4}" : separated ? "\\d{4}|\\d{1,2}" : "\\d{1,2}", element);
        int year = Integer.parseInt(digits);
        if (digits.length() > 2 || element.equals("YYYY")) {
            if (year == 0) {
                throw refusal("there is no year 0");
            }
            return year;
        }
        int century = element.equals("YY") ? thisYear / CENTURY : (thisYear + 50) / CENTURY - (year < 50 ? 0 : 1);
        return century * CENTURY + year;
    }

    private int month(String element) {
        for (Month month : Month.values()) {
            if (rest.stripLeading().startsWith(month.name().substring(0, 3))) {
                match(month.name() + "|...", element);
                return month.getValue();
            }
        }
        return Integer.parseInt(match(element.equals("MM") ? "\\d{1,2}" : "(?!)", element));
    }

    private int number(String element) {
        return Integer.parseInt(match("\\d{1,2}", element));
    }

    private String match(String pattern, String element) {
        Matcher found = Pattern.compile("\\s*(" + pattern + ")").matcher(rest);
        if (!found.lookingAt()) {
            throw refusal(element + " does not fit " + (rest.isEmpty() ? "its end" : rest));
        }
        rest = rest.substring(found.end());
        return found.group(1);
    }

    private void set(ChronoField field, int value) {
        boolean twelveHours =
                fields.containsKey(ChronoField.AMPM_OF_DAY) || fields.containsKey(ChronoField.CLOCK_HOUR_OF_AMPM);
        boolean clash = field == ChronoField.HOUR_OF_DAY
                ? twelveHours
                : (field == ChronoField.AMPM_OF_DAY || field == ChronoField.CLOCK_HOUR_OF_AMPM)
                        && fields.containsKey(ChronoField.HOUR_OF_DAY);
        if (fields.put(field, value) != null || clash) {
            throw refusal("the format gives a field twice");
        }
    }

    private Refusal refusal(String problem) {
        return Refusal.usage("the query reads '" + text + "' as '" + model + "': " + problem);
    }
}
