package io.github.unrman.testdata.backup;

import java.util.random.RandomGenerator;

/** How pieces are named. */
public enum Names {
    /** RMAN's {@code %U}: the set's count and stamp in base 32, then the piece and copy numbers. */
    PERCENT_U,
    RANDOM;

    String of(SetId set, int piece, int copy, RandomGenerator random) {
        return this == RANDOM
                ? base32(random.nextLong(), 12)
                : base32(set.count(), 2) + base32(set.stamp(), 6) + "_" + piece + "_" + copy;
    }

    private static String base32(long value, int digits) {
        long leadingOne = 1L << (5 * digits);
        return Long.toString(leadingOne | (value & (leadingOne - 1)), 32).substring(1);
    }
}
