package io.github.unrman.internal.filter;

import io.github.unrman.model.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern of LIKE, matched against UTF-8. */
final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ONE_CHARACTER = -2;

    /** Matching can take the text's length times the pattern's. */
    private static final int MAX_CHARACTERS = 4000;

    /** Each is a byte that must be there, or a wildcard. */
    private final int[] steps;

    LikePattern(String pattern, @Nullable String escape) {
        if (escape != null && escape.codePointCount(0, escape.length()) != 1) {
            throw Refusal.usage("the query has ESCAPE '" + escape + "'; it must be one character");
        }
        if (pattern.length() > MAX_CHARACTERS) {
            throw Refusal.usage("the query has a pattern of more than " + MAX_CHARACTERS + " characters");
        }
        int mark = escape == null ? -1 : escape.codePointAt(0);
        int[] characters = pattern.codePoints().toArray();
        IntStream.Builder found = IntStream.builder();
        for (int i = 0; i < characters.length; i++) {
            boolean escaped = characters[i] == mark;
            if (escaped
                    && (++i == characters.length
                            || (characters[i] != '%' && characters[i] != '_' && characters[i] != mark))) {
                throw Refusal.usage("the query has LIKE '" + pattern + "', where " + escape
                        + " must be followed by %, _ or itself");
            }
            if (!escaped && (characters[i] == '%' || characters[i] == '_')) {
                found.add(characters[i] == '%' ? ANY_TEXT : ONE_CHARACTER);
            } else {
                for (byte part : Character.toString(characters[i]).getBytes(StandardCharsets.UTF_8)) {
                    found.add(part & 0xFF);
                }
            }
        }
        steps = found.build().toArray();
    }

    /** Only the latest % need ever take more text, so no pattern takes exponential time. */
    boolean matches(byte[] text, int from, int to) {
        int step = 0;
        int retryStep = -1;
        int retryAt = 0;
        for (int at = from; at < to; ) {
            if (step < steps.length && steps[step] == ANY_TEXT) {
                retryStep = ++step;
                retryAt = at;
            } else if (step < steps.length && steps[step] == ONE_CHARACTER) {
                step++;
                at = nextCharacter(text, at, to);
            } else if (step < steps.length && steps[step] == (text[at] & 0xFF)) {
                step++;
                at++;
            } else if (retryStep < 0 || retryStep == steps.length) {
                return retryStep >= 0;
            } else {
                step = retryStep;
                retryAt = nextCharacter(text, retryAt, to);
                at = retryAt;
            }
        }
        while (step < steps.length && steps[step] == ANY_TEXT) {
            step++;
        }
        return step == steps.length;
    }

    private static int nextCharacter(byte[] text, int at, int to) {
        int next = at + 1;
        while (next < to && (text[next] & 0xC0) == 0x80) {
            next++;
        }
        return next;
    }
}
