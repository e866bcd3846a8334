package io.github.unrman.internal.filter;

import io.github.unrman.internal.names.Wildcard;
import io.github.unrman.model.Refusal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a pattern of LIKE. */
final class LikePattern {

    /** Matching can take the text's length times the pattern's. */
    private static final int MAX_CHARACTERS = 4000;

    private LikePattern() {}

    static Wildcard parse(String pattern, @Nullable String escape) {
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
                found.add(characters[i] == '%' ? Wildcard.ANY_TEXT : Wildcard.ONE_CHARACTER);
            } else {
                found.add(characters[i]);
            }
        }
        return new Wildcard(found.build());
    }
}
