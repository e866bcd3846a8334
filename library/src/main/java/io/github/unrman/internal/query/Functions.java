package io.github.unrman.internal.query;

import io.github.unrman.model.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that a query may call, on single values. */
final class Functions {
    static final Set<String> NAMES = Set.of("UPPER", "LOWER", "TRUNC", "TO_DATE", "TO_TIMESTAMP");

    private static final int MAX_PLACES = 130;

    private Functions() {}

    /** The result for literals, the call for a column, or null if the arguments do not fit. */
    static @Nullable Operand apply(String function, List<Operand> arguments) {
        Operand first = arguments.get(0);
        Operand second = arguments.size() > 1 ? arguments.get(1) : null;
        if (function.startsWith("TO_")) {
            return time(function, arguments);
        } else if (arguments.size() > (function.equals("TRUNC") ? 2 : 1)
                || !(second == null || second instanceof Operand.Text || second instanceof Operand.Exact)) {
            return null;
        } else if (first instanceof Operand.Variable variable) {
            return new Operand.Call(function, variable, second);
        } else if (first == Operand.Word.NULL) {
            return first;
        } else if (!function.equals("TRUNC")) {
            return first instanceof Operand.Text text
                    ? new Operand.Text(inCase(text.value(), function.equals("UPPER")), text.national())
                    : null;
        } else if (first instanceof Operand.Exact number) {
            return new Operand.Exact(truncated(number.value(), places(second)));
        }
        return first instanceof Operand.Time time && !time.zoned()
                ? new Operand.Time(Period.of(second).start(time.fields()), false)
                : null;
    }

    /** Letter by letter, as Oracle has it: a sharp s stays one letter. */
    static String inCase(String text, boolean upper) {
        StringBuilder changed = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> changed.appendCodePoint(upper ? Character.toUpperCase(c) : Character.toLowerCase(c)));
        return changed.toString();
    }

    static BigDecimal truncated(BigDecimal number, int places) {
        return number.setScale(places, RoundingMode.DOWN).stripTrailingZeros();
    }

    /** The decimal places that TRUNC of a number keeps. */
    static int places(@Nullable Operand argument) {
        if (argument == null) {
            return 0;
        } else if (argument instanceof Operand.Exact places
                && places.value().abs().doubleValue() <= MAX_PLACES) {
            return places.value().intValue();
        }
        throw Refusal.usage("the query has TRUNC of a number with " + argument + "; give a number of decimal places");
    }

    private static @Nullable Operand time(String function, List<Operand> arguments) {
        if (arguments.size() == 1) {
            throw Refusal.usage("the query has " + function + " with no format, which depends on the session; write "
                    + function + "('2026-03-31', 'YYYY-MM-DD')");
        } else if (arguments.size() > 2 || !(arguments.get(1) instanceof Operand.Text format)) {
            return null;
        } else if (arguments.get(0) instanceof Operand.Text text) {
            int thisYear = LocalDate.now(ZoneId.systemDefault()).getYear();
            DateModel model = new DateModel(text.value(), format.value(), function.equals("TO_TIMESTAMP"), thisYear);
            return new Operand.Time(model.read(), false);
        }
        return arguments.get(0) == Operand.Word.NULL ? Operand.Word.NULL : null;
    }

    /** What TRUNC of a date goes back to the start of. Weeks are left out, since the session says when they start. */
    enum Period {
        YEAR,
        QUARTER,
        MONTH,
        DAY,
        HOUR,
        MINUTE;

        static Period of(@Nullable Operand format) {
            String name = format instanceof Operand.Text text ? text.value().strip() : format == null ? "DD" : "";
            return switch (name.toUpperCase(Locale.ROOT)) {
                case "SYYYY", "YYYY", "YEAR", "SYEAR", "YYY", "YY", "Y", "RRRR", "RR" -> YEAR;
                case "Q" -> QUARTER;
                case "MONTH", "MON", "MM", "RM" -> MONTH;
                case "DDD", "DD", "J" -> DAY;
                case "HH", "HH12", "HH24" -> HOUR;
                case "MI" -> MINUTE;
                default ->
                    throw Refusal.usage("the query has TRUNC of a date with " + format
                            + "; give 'YYYY', 'Q', 'MM', 'DD', 'HH' or 'MI'");
            };
        }

        LocalDateTime start(LocalDateTime time) {
            LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
            return switch (this) {
                case YEAR -> day.withDayOfYear(1);
                case QUARTER ->
                    day.withDayOfMonth(1)
                            .withMonth(time.getMonth().firstMonthOfQuarter().getValue());
                case MONTH -> day.withDayOfMonth(1);
                case DAY -> day;
                case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
                case MINUTE -> time.truncatedTo(ChronoUnit.MINUTES);
            };
        }
    }
}
