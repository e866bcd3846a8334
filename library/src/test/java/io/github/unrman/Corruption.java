package io.github.unrman;

import java.util.Arrays;
import java.util.Random;

/** Ways in which stored files go bad. */
enum Corruption {
    FLIPPED_BITS,
    ZEROED_RUN,
    ZEROED_SECTORS_THAT_CANCEL,
    NOISY_RUN,
    OVERWRITTEN_START,
    STRIPES,
    CUT_SHORT,
    MISPLACED_BLOCK,
    /** Any rows may come of this one, since nothing can tell it from a true block. */
    CHECKSUMS_REPAIRED;

    private static final int BLOCK = 8192;
    private static final int CHECKSUM = 16;
    private static final int SECTOR = 512;
    private static final int KIND = 20;
    private static final int DATA = 6;
    private static final int TABLE = 1;

    byte[] of(byte[] original, Random random) {
        byte[] bytes = original.clone();
        int at = placeOfContent(bytes, random);
        int length = Math.min(bytes.length - at, 1 + random.nextInt(1 << random.nextInt(17)));
        switch (this) {
            case FLIPPED_BITS -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case ZEROED_RUN -> Arrays.fill(bytes, at, at + length, (byte) 0);
            case ZEROED_SECTORS_THAT_CANCEL -> {
                for (int i = 0; i < 4; i++) {
                    zeroUnnoticed(bytes, placeOfContent(bytes, random) / BLOCK * BLOCK, random);
                }
            }
            case NOISY_RUN -> noise(bytes, at, length, random);
            case OVERWRITTEN_START -> noise(bytes, 0, 1 << (9 + random.nextInt(12)), random);
            case STRIPES -> {
                int period = 1 << (15 + random.nextInt(4));
                for (int start = at % period; start < bytes.length; start += period) {
                    noise(bytes, start, 4096, random);
                }
            }
            case CUT_SHORT -> bytes = Arrays.copyOf(bytes, random.nextBoolean() ? at : at - at % BLOCK);
            case MISPLACED_BLOCK -> {
                int from = placeOfContent(bytes, random) / BLOCK * BLOCK;
                int to = at / BLOCK * BLOCK;
                System.arraycopy(original, from, bytes, to, Math.min(BLOCK, bytes.length - Math.max(from, to)));
            }
            case CHECKSUMS_REPAIRED -> {
                for (int i = 0; i < 12; i++) {
                    changeUnnoticed(bytes, placeOfContent(bytes, random) / BLOCK * BLOCK, random);
                }
            }
        }
        return bytes;
    }

    /** The checksum is an exclusive or of two-byte words. Most structure is near a block's start. */
    private static void changeUnnoticed(byte[] bytes, int block, Random random) {
        int offset = 20 + random.nextInt(random.nextBoolean() ? 300 : BLOCK - 24);
        byte change = (byte) (1 + random.nextInt(255));
        if (block + offset < bytes.length) {
            bytes[block + offset] ^= change;
            bytes[block + CHECKSUM + offset % 2] ^= change;
        }
    }

    /** Zeroes sectors of a block of rows, with a checksum that holds as it does when their words cancel. */
    private static void zeroUnnoticed(byte[] bytes, int block, Random random) {
        if (block + BLOCK > bytes.length || bytes[block] != DATA || bytes[block + KIND] != TABLE) {
            return;
        }
        int first = 1 + random.nextInt(BLOCK / SECTOR - 2);
        int end = Math.min(BLOCK / SECTOR - 1, first + 1 + random.nextInt(3));
        for (int at = first * SECTOR; at < end * SECTOR; at++) {
            bytes[block + CHECKSUM + at % 2] ^= bytes[block + at];
            bytes[block + at] = 0;
        }
    }

    /** Most of a datafile is zeros, where damage would prove little. */
    private static int placeOfContent(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length);
        while (bytes[at] == 0) {
            at = random.nextInt(bytes.length);
        }
        return at;
    }

    private static void noise(byte[] bytes, int at, int length, Random random) {
        byte[] noise = new byte[Math.min(length, bytes.length - at)];
        random.nextBytes(noise);
        System.arraycopy(noise, 0, bytes, at, noise.length);
    }
}
