package io.github.unrman.decoder.guess;

import io.github.unrman.model.OracleType;
import org.jspecify.annotations.Nullable;

/** What the values of one column say for one family of types. */
interface Evidence {
    /** Takes a value that is not empty and has slack after it. False rules the family out for good. */
    boolean admits(byte[] data, int offset, int length);

    /** The type that holds every value, or null if the values fit the family only by chance. */
    @Nullable
    OracleType type();
}
