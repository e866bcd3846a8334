package io.github.unrman;

import io.github.unrman.internal.files.Places;
import java.nio.file.Path;

/**
 * With {@code unrman-s3-store} on the class path, any source may be {@code s3://bucket/prefix}, and any output {@code
 * Path.of("s3://bucket/key")}.
 */
public final class Locations {
    private Locations() {}

    /** An output's name for people and other programs: a path by itself keeps only one slash of {@code s3://}. */
    public static String text(Path output) {
        return Places.text(output);
    }
}
