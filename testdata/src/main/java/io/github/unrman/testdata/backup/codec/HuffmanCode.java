package io.github.unrman.testdata.backup.codec;

import java.util.Arrays;
import java.util.PriorityQueue;

/** Length-limited canonical Huffman codes. */
final class HuffmanCode {
    /** The limit of bzip2's encoder. */
    private static final int LONGEST = 17;

    private static final int NODE_BITS = 10;

    private HuffmanCode() {}

    /** Every symbol gets a code, used or not. */
    static int[] lengths(int[] counts) {
        for (int flattening = 0; ; flattening++) {
            int[] lengths = unlimitedLengths(counts, flattening);
            if (Arrays.stream(lengths).allMatch(length -> length <= LONGEST)) {
                return lengths;
            }
        }
    }

    static int[] codes(int[] lengths) {
        int[] codes = new int[lengths.length];
        int next = 0;
        for (int length = 1; length <= LONGEST; length++, next <<= 1) {
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] == length) {
                    codes[symbol] = next++;
                }
            }
        }
        return codes;
    }

    private static int[] unlimitedLengths(int[] counts, int flattening) {
        PriorityQueue<Long> trees = new PriorityQueue<>();
        for (int symbol = 0; symbol < counts.length; symbol++) {
            trees.add(((1L + (counts[symbol] >> flattening)) << NODE_BITS) | symbol);
        }
        int[] parents = new int[2 * counts.length - 1];
        for (int node = counts.length; node < parents.length; node++) {
            long weight = 0;
            for (int child = 0; child < 2; child++) {
                long tree = trees.remove();
                parents[(int) tree & ((1 << NODE_BITS) - 1)] = node;
                weight += tree >> NODE_BITS;
            }
            trees.add((weight << NODE_BITS) | node);
        }
        int[] depths = new int[parents.length];
        for (int node = parents.length - 2; node >= 0; node--) {
            depths[node] = depths[parents[node]] + 1;
        }
        return Arrays.copyOf(depths, counts.length);
    }
}
