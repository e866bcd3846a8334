package io.github.unrman.rman.io;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Content that any thread can read by position. Its length shows only when a read comes up short. */
public interface Bytes {
    /** Returns the count of bytes read, which is less than {@code length} only at the end. */
    int read(long position, byte[] into, int offset, int length);

    /** Whether going back costs far more than going on. */
    default boolean forwardOnly() {
        return false;
    }

    /** The first position from this one on where a second reader can start without repeating the first one's work. */
    default long nextRestart(long position) {
        return position;
    }

    /** Why the content ended before its time, if a read has met such an end. */
    default @Nullable String defect() {
        return null;
    }

    /** A copy of up to {@code length} bytes. */
    default byte[] copy(long position, int length) {
        byte[] data = new byte[length];
        int count = read(position, data, 0, length);
        return count == length ? data : Arrays.copyOf(data, count);
    }
}
