package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each byte of a block's IV may be: a byte of its cache header, or zero. Several remain possible for as long as they
 * were equal in every block whose IV is known, as the high bytes of small addresses are.
 */
final class IvFormula {
    static final int MAX_TRIALS = 1 << 16;

    /** The checksum covers the ciphertext, so it is no part of an IV. Its place stands for zero. */
    private static final int ZERO = CacheHeader.CHECKSUM;

    /** The next place stands for the flags as they were in the datafile, where a backup has dropped the checksums. */
    private static final int CHECKED_FLAGS = ZERO + 1;

    private static final int ANY_SOURCE = (1 << CacheHeader.SIZE) - 1;

    /** For each byte of the IV, a bit for each offset that it may come from. */
    private final int[] sources;

    private IvFormula(int[] sources) {
        this.sources = sources;
    }

    static IvFormula any(int length) {
        int[] sources = new int[length];
        Arrays.fill(sources, ANY_SOURCE);
        return new IvFormula(sources);
    }

    /** What is left of it once a block is known to have an IV, or null if nothing is. */
    @Nullable
    IvFormula given(Block block, byte[] iv) {
        int[] left = new int[sources.length];
        for (int i = 0; i < left.length; i++) {
            for (int source : offsets(i)) {
                left[i] |= value(block, source) == iv[i] ? 1 << source : 0;
            }
            if (left[i] == 0) {
                return null;
            }
        }
        return new IvFormula(left);
    }

    /** A block's IV, or null if the possible sources differ in it. */
    byte @Nullable [] of(Block block) {
        byte[] iv = new byte[sources.length];
        for (int i = 0; i < iv.length; i++) {
            iv[i] = value(block, Integer.numberOfTrailingZeros(sources[i]));
            for (int rest = sources[i] & (sources[i] - 1); rest != 0; rest &= rest - 1) {
                if (value(block, Integer.numberOfTrailingZeros(rest)) != iv[i]) {
                    return null;
                }
            }
        }
        return iv;
    }

    /** The one possible IV of a block that passes a test, or null. Those that repeat the fewest bytes are tried first. */
    byte @Nullable [] search(Block block, Predicate<byte[]> test) {
        Search search = new Search(block, test);
        for (int repeats = 1; repeats <= sources.length && search.passed.isEmpty(); repeats++) {
            search.fill(0, repeats, false);
        }
        return search.passed.size() == 1 ? search.passed.get(0) : null;
    }

    /** Such as {@code 4 5 6 7 z|12 z|12}: the offsets in the cache header, with z for zero and 17 as above. */
    @Override
    public String toString() {
        return IntStream.range(0, sources.length)
                .mapToObj(i -> Arrays.stream(offsets(i))
                        .mapToObj(source -> source == ZERO ? "z" : Integer.toString(source))
                        .collect(Collectors.joining("|")))
                .collect(Collectors.joining(" "));
    }

    private int[] offsets(int i) {
        return BitSet.valueOf(new long[] {sources[i]}).stream().toArray();
    }

    private static byte value(Block block, int source) {
        return switch (source) {
            case ZERO -> 0;
            case CHECKED_FLAGS -> (byte) (block.u8(CacheHeader.FLAGS) | CacheHeader.HAS_CHECKSUM);
            default -> block.data()[block.offset() + source];
        };
    }

    private final class Search {
        final List<byte[]> passed = new ArrayList<>();
        private final Predicate<byte[]> test;
        private final int[][] choices = new int[sources.length][];
        private final byte[] iv = new byte[sources.length];
        private final int[] uses = new int[256];
        private int steps;

        Search(Block block, Predicate<byte[]> test) {
            this.test = test;
            Arrays.setAll(
                    choices,
                    i -> Arrays.stream(offsets(i))
                            .map(source -> value(block, source) & 0xFF)
                            .distinct()
                            .toArray());
        }

        /** {@code isNew} tells whether this IV was beyond the round before. */
        void fill(int i, int repeats, boolean isNew) {
            if (i == iv.length) {
                if ((isNew || repeats == 1) && test.test(iv)) {
                    passed.add(iv.clone());
                }
                steps++;
                return;
            }
            for (int value : choices[i]) {
                int counted = value != 0 && choices[i].length > 1 ? 1 : 0;
                uses[value] += counted;
                iv[i] = (byte) value;
                if (uses[value] > repeats) {
                    steps++;
                } else if (steps < MAX_TRIALS) {
                    fill(i + 1, repeats, isNew || uses[value] == repeats);
                }
                uses[value] -= counted;
            }
        }
    }
}
