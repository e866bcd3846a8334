package io.github.unrman.rman.codec;

/** It is not part of {@link MalformedStream}, because HotSpot inlines no method of an exception. */
final class StreamGuard {
    private StreamGuard() {}

    static void check(boolean condition, String defect) {
        if (!condition) {
            throw new MalformedStream(defect);
        }
    }
}
