package io.github.unrman.internal.text;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.LongVector;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates by a pattern in the letters of .NET, which FastBCP's users have in their scripts. */
final class DatePattern {
    private static final Pattern PART = Pattern.compile("([A-Za-z])\\1*+|'([^']*)'|[^A-Za-z'\\\\]");

    private final DateTimeFormatter formatter;

    DatePattern(String pattern) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
        Matcher part = PART.matcher(pattern);
        for (int at = 0; at < pattern.length() || at == 0; at = part.end()) {
            String text = part.region(at, pattern.length()).lookingAt() ? part.group() : "";
            if (text.matches("yy|yyyy")) {
                builder.appendPattern(text.replace('y', 'u'));
            } else if (text.matches("M{1,4}|dd?|HH?|hh?|mm?|ss?|f{1,9}|tt")) {
                builder.appendPattern(text.replace('f', 'S').replace("tt", "a"));
            } else if (!text.isEmpty() && (part.group(1) == null || text.matches("[TZ]"))) {
                builder.appendLiteral(part.group(2) == null ? text : part.group(2));
            } else {
                throw Refusal.usage("the date format '" + pattern + "' is not understood from character " + (at + 1)
                        + " on; write it as yyyy-MM-dd HH:mm:ss.fff, where letter case counts");
            }
        }
        formatter = builder.toFormatter(Locale.US);
    }

    ValueText of(ColumnType.Timestamp type) {

        return (vector, row, out) -> {
            LocalDateTime fields = type.unit().fieldsOf(((LongVector) vector).values()[row]);
            out.put(TextBuffer.of(formatter.format(fields)));
        };
    }
}
