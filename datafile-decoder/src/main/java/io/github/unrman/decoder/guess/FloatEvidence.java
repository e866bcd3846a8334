package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.value.StoredValues;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import org.jspecify.annotations.Nullable;

/** BINARY_FLOAT or BINARY_DOUBLE. Any bytes of the width decode, so most must also be of an everyday size. */
final class FloatEvidence implements Evidence {
    private final Kind kind;
    private final int width;
    private long values;
    private long extreme;

    FloatEvidence(Kind kind) {
        this.kind = kind;
        width = kind == Kind.BINARY_FLOAT ? Float.BYTES : Double.BYTES;
    }

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        if (length != width) {
            return false;
        }
        double size = Math.abs(StoredValues.binaryFloat(data, offset, width));
        values++;
        // Oracle writes NaN with no sign.
        boolean everyday = Double.isNaN(size)
                ? data[offset] == (byte) 0xFF
                : size == 0 || Double.isInfinite(size) || (size >= 1e-9 && size <= 1e15);
        extreme += everyday ? 0 : 1;
        return true;
    }

    @Override
    public @Nullable OracleType type() {
        return extreme * 4 > values ? null : OracleType.of(kind);
    }
}
