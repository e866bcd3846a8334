package io.github.unrman.internal.names;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A pattern with wildcards, matched against UTF-8. It is no regular expression, since those can take for ever. */
public final class Wildcard {
    public static final int ANY_TEXT = -1;
    public static final int ONE_CHARACTER = -2;

    /** Each is a byte that must be there, or a wildcard. */
    private final int[] steps;

    /** Each element is a code point or a wildcard. */
    public Wildcard(IntStream pattern) {
        steps = pattern.flatMap(c -> {
                    byte[] bytes = c < 0 ? null : Character.toString(c).getBytes(StandardCharsets.UTF_8);
                    return bytes == null
                            ? IntStream.of(c)
                            : IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xFF);
                })
                .toArray();
    }

    public boolean isLiteral() {
        return Arrays.stream(steps).allMatch(step -> step >= 0);
    }

    public boolean matches(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return matches(bytes, 0, bytes.length);
    }

    /** Only the latest {@link #ANY_TEXT} need ever take more text, so no pattern takes exponential time. */
    public boolean matches(byte[] text, int from, int to) {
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
