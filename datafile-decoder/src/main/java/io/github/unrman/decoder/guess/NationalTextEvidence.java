package io.github.unrman.decoder.guess;

import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import org.jspecify.annotations.Nullable;

/** AL16UTF16 text. Nearly any bytes are well-formed UTF-16, so most of them must also be characters in common use. */
final class NationalTextEvidence implements Evidence {
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private long units;
    private long rare;
    private boolean padded;

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        if (length % 2 != 0 || length > TextEvidence.MAX_IN_ROW) {
            return false;
        }
        char unit = 0;
        for (int i = offset; i < offset + length; i += 2) {
            boolean needsLow = Character.isHighSurrogate(unit);
            unit = (char) ((data[i] << 8) | (data[i + 1] & 0xFF));
            if (needsLow != Character.isLowSurrogate(unit)) {
                return false;
            }
            rare += isCommon(unit) ? 0 : 1;
        }
        shortest = Math.min(shortest, length / 2);
        longest = Math.max(longest, length / 2);
        units += length / 2;
        padded |= unit == ' ';
        return !Character.isHighSurrogate(unit);
    }

    @Override
    public @Nullable OracleType type() {
        return rare * 20 > units
                ? null
                : OracleType.sized(padded && shortest == longest ? Kind.NCHAR : Kind.NVARCHAR2, longest, true);
    }

    private static boolean isCommon(char unit) {
        return unit < 0x1100 // alphabets
                ? !TextEvidence.isControl(unit)
                : (unit >= 0x1E00 && unit < 0x2200) // Vietnamese, punctuation and currencies
                        || (unit >= 0x3000 && unit < 0x3100) // kana
                        || (unit >= 0x4E00 && unit < 0xA000) // ideographs
                        || (unit >= 0xAC00 && unit < 0xE000) // Hangul and surrogates
                        || (unit >= 0xFF00 && unit < 0xFFF0); // full-width forms
    }
}
