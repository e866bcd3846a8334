package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Finds the names that a user may have meant. */
public final class NearNames {
    private static final int MAX_SHOWN = 5;

    /** Twice the longest that Oracle allows for an owner and a table. */
    private static final int MAX_LENGTH = 512;

    private NearNames() {}

    /** A sentence that offers the nearest names, with a blank in front; or nothing, if none is near. */
    public static String offer(String typed, Collection<String> names) {
        return offer(typed, names, name -> name, Identifiers::quote);
    }

    static <T> String offer(String typed, Collection<T> all, Function<T, String> key, Function<T, String> shown) {
        record Near<T>(T candidate, int distance) {}
        String wanted = typed.toUpperCase(Locale.ROOT);
        int limit = Math.max(1, (wanted.length() + 1) / 3);
        List<String> nearest = all.stream()
                .map(each -> new Near<>(each, distance(wanted, key.apply(each).toUpperCase(Locale.ROOT), limit)))
                .filter(near -> near.distance() <= limit)
                .sorted(Comparator.comparingInt(Near::distance))
                .map(near -> shown.apply(near.candidate()))
                .distinct()
                .limit(MAX_SHOWN)
                .toList();
        return nearest.isEmpty() ? "" : " Did you mean " + String.join(" or ", nearest) + "?";
    }

    /** Edits from one to the other, a swap of neighbours being one. A name that holds the typed text is just in. */
    private static int distance(String typed, String name, int limit) {
        int ceiling = typed.length() >= 3 && name.contains(typed) ? limit : limit + 1;
        if (Math.abs(typed.length() - name.length()) > limit || typed.length() > MAX_LENGTH) {
            return ceiling;
        }
        int[][] edits = new int[typed.length() + 1][name.length() + 1];
        for (int i = 0; i <= typed.length(); i++) {
            for (int j = 0; j <= name.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (typed.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && typed.charAt(i - 1) == name.charAt(j - 2)
                        && typed.charAt(i - 2) == name.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return Math.min(ceiling, edits[typed.length()][name.length()]);
    }
}
