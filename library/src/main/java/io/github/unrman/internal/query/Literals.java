package io.github.unrman.internal.query;

import io.github.unrman.model.Refusal;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads literals as Oracle does. */
public final class Literals {
    private static final int MAX_DIGITS = 40;
    private static final int MAX_EXPONENT = 330;
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?=\\.?\\d)\\d{0,200}+\\.?+\\d{0,200}+([eE][-+]?\\d{1,3})?");
    private static final Pattern TIME = Pattern.compile("""
            (?<kind>DATE|TIMESTAMP) \\s '\\s*+ (?<year>-?\\d{1,4}) - (?<month>\\d\\d?) - (?<day>\\d\\d?)
            (\\s++ (?<hour>\\d\\d?) : (?<minute>\\d\\d?) : (?<second>\\d\\d?) (\\.(?<fraction>\\d{1,9}))?
            \\s*+ (?<zone>[-+]\\d\\d?:\\d\\d | [A-Za-z][-+\\w/]*+)? )? \\s*+'
            """, Pattern.COMMENTS);

    private Literals() {}

    public static Operand.Exact number(String text) {
        if (NUMBER.matcher(text).matches()) {
            BigDecimal value = new BigDecimal(text).stripTrailingZeros();
            if (value.precision() <= MAX_DIGITS && Math.abs(value.precision() - value.scale()) <= MAX_EXPONENT) {
                return new Operand.Exact(value);
            }
        }
        throw Refusal.usage("the query has " + (text.length() > 2 * MAX_DIGITS ? "a long value" : "`" + text + "`")
                + " where a number of at most " + MAX_DIGITS + " digits, in Oracle's range, is needed");
    }

    /** From the whole literal, with its quotes and any N or Q before them. */
    static Operand text(String typed) {
        int quote = typed.indexOf('\'');
        String prefix = typed.substring(0, quote).toUpperCase(Locale.ROOT);
        String inner = typed.substring(quote + 1, typed.length() - 1);
        String value = prefix.endsWith("Q") && inner.length() >= 2
                ? inner.substring(inner.offsetByCodePoints(0, 1), inner.offsetByCodePoints(inner.length(), -1))
                : inner.replace("''", "'");
        return value.isEmpty() ? Operand.Word.NULL : new Operand.Text(value, prefix.startsWith("N"));
    }

    static Operand time(String typed) {
        Matcher fields = TIME.matcher(typed);
        if (!fields.matches()
                || fields.group("kind").equals("DATE") != (fields.group("hour") == null)
                || field(fields, "year") == 0) {
            throw Refusal.usage(
                    "the query has " + typed + "; write DATE '2026-03-31', TIMESTAMP '2026-03-31 23:00:00.5'"
                            + " or TIMESTAMP '2026-03-31 23:00:00 +02:00'");
        }
        try {
            int year = field(fields, "year");
            String nanos = (Objects.toString(fields.group("fraction"), "") + "000000000").substring(0, 9);
            LocalDateTime time = LocalDate.of(year < 0 ? year + 1 : year, field(fields, "month"), field(fields, "day"))
                    .atTime(
                            field(fields, "hour"),
                            field(fields, "minute"),
                            field(fields, "second"),
                            Integer.parseInt(nanos));
            String zone = fields.group("zone");
            return zone == null ? new Operand.Time(time, false) : new Operand.Time(inUtc(time, zone), true);
        } catch (DateTimeException e) {
            throw Refusal.usage("the query has " + typed + ": " + e.getMessage());
        }
    }

    private static LocalDateTime inUtc(LocalDateTime time, String zone) {
        String id = ZoneId.getAvailableZoneIds().stream()
                .filter(zone::equalsIgnoreCase)
                .findAny()
                .orElse(zone.replaceFirst("^([-+])(\\d:)", "$10$2").toUpperCase(Locale.ROOT));
        List<ZoneOffset> offsets = ZoneId.of(id).getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new DateTimeException("the zone skips or repeats this time, so give an offset such as +02:00");
        }
        return time.minusSeconds(offsets.get(0).getTotalSeconds());
    }

    private static int field(Matcher fields, String name) {
        return Integer.parseInt(Objects.toString(fields.group(name), "0"));
    }
}
