package io.github.unrman.parquet;

import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Bounds in unsigned byte order. Each holds at most one byte more than {@link #LONGEST}, which is enough to order it
 * and to tell that it must be shortened. Shortened text stays valid UTF-8.
 */
record BinaryBounds(byte[] min, byte[] max, boolean text) implements Bounds {
    static final int LONGEST = 64;

    private static final byte LAST_CONTINUATION = (byte) 0xbf;

    @Override
    public Bounds union(Bounds other) {
        BinaryBounds bounds = (BinaryBounds) other;
        return new BinaryBounds(
                Arrays.compareUnsigned(bounds.min, min) < 0 ? bounds.min : min,
                Arrays.compareUnsigned(bounds.max, max) > 0 ? bounds.max : max,
                text);
    }

    @Override
    public void describe(Statistics statistics) {
        byte[] upper = max.length <= LONGEST ? max : roundedUp();
        if (upper != null) {
            statistics.setMin_value(min.length <= LONGEST ? min : roundedDown()).setMax_value(upper);
            statistics.setIs_min_value_exact(min.length <= LONGEST).setIs_max_value_exact(max.length <= LONGEST);
        }
    }

    private byte[] roundedDown() {
        int length = LONGEST;
        while (length > 0 && continuesCharacter(min[length])) {
            length--;
        }
        return Arrays.copyOf(min, length);
    }

    /** A short value above all that start as the maximum does, or null if no byte can be raised. */
    private byte @Nullable [] roundedUp() {
        for (int last = LONGEST - 1; last >= 0; last--) {
            if (!continuesCharacter(max[last + 1]) && canRaise(max[last])) {
                byte[] upper = Arrays.copyOf(max, last + 1);
                upper[last]++;
                return upper;
            }
        }
        return null;
    }

    private boolean continuesCharacter(byte value) {
        return text && value <= LAST_CONTINUATION;
    }

    private boolean canRaise(byte value) {
        return value != (byte) 0xff && !(text && (value == Byte.MAX_VALUE || value == LAST_CONTINUATION));
    }
}
