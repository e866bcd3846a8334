package io.github.unrman.block;

/**
 * The guard of every layout. It is not a method of {@link MalformedBlock}, because HotSpot inlines none of an
 * exception's.
 */
public final class Expect {
    private Expect() {}

    public static void that(boolean sound, String defect, long value) {
        if (!sound) {
            throw new MalformedBlock(defect, value);
        }
    }
}
