package io.github.unrman.rman.envelope;

import io.github.unrman.rman.io.Bytes;

/** Tells ciphertext and compressed data from blocks of rows. */
public final class Entropy {
    private static final int SAMPLES = 64;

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

    /** Whether any of a spread of slots looks random from end to end. */
    public static boolean hasNoise(Bytes bytes, BlockFormat format, long slots) {
        for (long slot = 0; slot < slots; slot += slot < SAMPLES ? 1 : Math.max(1, slots / SAMPLES)) {
            if (isNoise(bytes.copy(slot * format.size(), format.size()))) {
                return true;
            }
        }
        return false;
    }
}
