package io.github.unrman.internal.text;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Writes the fewest digits that read back as the same float or double, the same on every Java. */
final class FloatText {
    private static final int DOUBLE_DECIMALS = 8;
    private static final double DOUBLE_SCALE = 1e8;
    private static final int FLOAT_DECIMALS = 2;
    private static final double FLOAT_SCALE = 1e2;

    private FloatText() {}

    /** JSON has no number for NaN and the infinities, so there they are quoted. */
    static void append(long bits, boolean single, boolean json, TextBuffer out) {
        double value = single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        double size = Math.abs(value);
        // No two decimals of 15 digits give one double, nor two of 6 digits one float.
        if (size >= 1e-3 && size < (single ? 1e4 : 1e7)) {
            double scale = single ? FLOAT_SCALE : DOUBLE_SCALE;
            double unscaled = Math.rint(value * scale);
            if (single ? (float) (unscaled / scale) == value : unscaled / scale == value) {
                Digits.decimal((long) unscaled, single ? FLOAT_DECIMALS : DOUBLE_DECIMALS, out);
                dropZeros(out);
                return;
            }
        }
        String text = single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
        out.putAscii(json && !Double.isFinite(value) ? '"' + text + '"' : text);
    }

    private static void dropZeros(TextBuffer out) {
        byte[] text = out.data();
        int end = out.end();
        while (text[end - 1] == '0' && text[end - 2] != '.') {
            end--;
        }
        out.moveTo(end);
    }
}
