package io.github.unrman.rman.envelope;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a piece in a fast recovery area, such as {@code 2026_03_03/o1_mf_nnndf_TAG20260303T011500_k8x2m4qz_.bkp}.
 * Its form is recalled, and serves only to notice a piece of which nothing else is left.
 *
 * @param begun by a default tag, or else the end of the day that its folder names; null if neither tells
 */
public record RecoveryAreaName(
        boolean holdsDatafiles, String tag, @Nullable LocalDateTime begun) {
    private static final class Syntax {
        static final Pattern NAME = Pattern.compile(
                "(?i)(?:(\\d{4})_(\\d\\d)_(\\d\\d)[/\\\\])?o1_mf_\\w{3}(\\w)\\w_([^/\\\\]+)_\\w{8}_\\.bkp(?:\\.(?:gz|zst|xz|lz4|bz2))?$");
        static final DateTimeFormatter DEFAULT_TAG = DateTimeFormatter.ofPattern("'TAG'uuuuMMdd'T'HHmmss");
    }

    public static @Nullable RecoveryAreaName parse(String name) {
        Matcher match = name.toLowerCase(Locale.ROOT).contains("o1_mf_") ? Syntax.NAME.matcher(name) : null;
        if (match == null || !match.find()) {
            return null;
        }
        String tag = match.group(5).toUpperCase(Locale.ROOT);
        return new RecoveryAreaName(match.group(4).equalsIgnoreCase("d"), tag, begun(tag, match));
    }

    private static @Nullable LocalDateTime begun(String tag, Matcher match) {
        try {
            if (tag.matches("TAG\\d{8}T\\d{6}")) {
                return LocalDateTime.parse(tag, Syntax.DEFAULT_TAG);
            }
            return match.group(1) == null
                    ? null
                    : LocalDate.parse(match.group(1) + "-" + match.group(2) + "-" + match.group(3))
                            .atTime(LocalTime.MAX);
        } catch (DateTimeException notADate) {
            return null;
        }
    }
}
