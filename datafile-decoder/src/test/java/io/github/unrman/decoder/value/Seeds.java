package io.github.unrman.decoder.value;

import java.util.stream.IntStream;

/** The seeds of the property tests; {@code -Dunrman.seeds=N} asks for more. */
public final class Seeds {
    public static final String ALL = "io.github.unrman.decoder.value.Seeds#all";

    private Seeds() {}

    public static IntStream all() {
        return IntStream.range(0, Integer.getInteger("unrman.seeds", 2));
    }
}
