package io.github.unrman.rman.envelope;

import io.github.unrman.rman.io.Bytes;
import java.util.Arrays;

/** Tells ciphertext and compressed data from blocks of rows. */
public final class Entropy {
    private static final int SAMPLES = 64;
    private static final int STRETCH_BYTES = 1024;

    /** Random bytes come this close to eight bits each even in a 512-byte sample. */
    private static final double NOISE_BITS = 7.3;

    private Entropy() {}

    public static double bitsPerByte(byte[] data) {
        int[] counts = new int[256];
        for (byte value : data) {
            counts[value & 0xFF]++;
        }
        double bits = 0;
        for (int count : counts) {
            double share = (double) count / data.length;
            bits -= count == 0 ? 0 : share * Math.log(share) / Math.log(2);
        }
        return bits;
    }

    public static boolean isNoise(byte[] data) {
        return bitsPerByte(data) > NOISE_BITS;
    }

    /** Whether any of a spread of slots, from one to before another, has a stretch that looks random. */
    public static boolean hasNoise(Bytes bytes, BlockFormat format, long first, long slots) {
        for (long slot = first; slot < slots; slot += slot < SAMPLES ? 1 : Math.max(1, slots / SAMPLES)) {
            byte[] data = bytes.copy(slot * format.size(), format.size());
            int step = Math.min(STRETCH_BYTES, format.size());
            for (int at = 0; at + step <= data.length; at += step) {
                if (isNoise(Arrays.copyOfRange(data, at, at + step))) {
                    return true;
                }
            }
        }
        return false;
    }
}
