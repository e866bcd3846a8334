package io.github.unrman.testdata.backup.codec;

import java.util.Arrays;

/** Codes a block's symbols with 2 to 6 tables, one chosen for each group of 50 and refined by turns, as bzip2 does. */
final class HuffmanTables {
    private static final int GROUP = 50;
    private static final int ROUNDS = 4;
    private static final int[] SYMBOLS_FOR_ANOTHER_TABLE = {200, 600, 1200, 2400};

    /** A group costs at most 50 x 17 bits, so its costs under six tables add up side by side in one long. */
    private static final int COST_BITS = 10;

    private static final int DEAR = 15;

    private final char[] symbols;
    private final int[][] lengths;
    private final byte[] selectors;

    HuffmanTables(char[] symbols) {
        this.symbols = symbols;
        long extraTables = Arrays.stream(SYMBOLS_FOR_ANOTHER_TABLE)
                .filter(least -> symbols.length >= least)
                .count();
        lengths = new int[2 + (int) extraTables][KgcSymbols.ALPHABET];
        selectors = new byte[(symbols.length + GROUP - 1) / GROUP];
        shareAlphabet();
        for (int round = 0; round < ROUNDS; round++) {
            refine();
        }
    }

    /** The start: each table is cheap for one range of symbols, and the ranges are about equally frequent. */
    private void shareAlphabet() {
        int[] counts = new int[KgcSymbols.ALPHABET];
        for (char symbol : symbols) {
            counts[symbol]++;
        }
        int next = 0;
        int left = symbols.length;
        for (int table = 0; table < lengths.length; table++) {
            Arrays.fill(lengths[table], DEAR);
            int leftAfter = left - left / (lengths.length - table);
            for (; left > leftAfter; next++) {
                lengths[table][next] = 0;
                left -= counts[next];
            }
        }
    }

    private void refine() {
        long[] costs = new long[KgcSymbols.ALPHABET];
        for (int table = 0; table < lengths.length; table++) {
            for (int symbol = 0; symbol < costs.length; symbol++) {
                costs[symbol] |= (long) lengths[table][symbol] << (COST_BITS * table);
            }
        }
        int[][] counts = new int[lengths.length][KgcSymbols.ALPHABET];
        for (int group = 0; group < selectors.length; group++) {
            int end = Math.min(symbols.length, (group + 1) * GROUP);
            long cost = 0;
            for (int at = group * GROUP; at < end; at++) {
                cost += costs[symbols[at]];
            }
            selectors[group] = cheapest(cost);
            int[] chosen = counts[selectors[group]];
            for (int at = group * GROUP; at < end; at++) {
                chosen[symbols[at]]++;
            }
        }
        Arrays.setAll(lengths, table -> HuffmanCode.lengths(counts[table]));
    }

    private byte cheapest(long costs) {
        int best = 0;
        long least = Long.MAX_VALUE;
        for (int table = 0; table < lengths.length; table++) {
            long cost = (costs >>> (COST_BITS * table)) & ((1 << COST_BITS) - 1);
            if (cost < least) {
                least = cost;
                best = table;
            }
        }
        return (byte) best;
    }

    void writeTo(BitWriter bits) {
        bits.write(3, lengths.length);
        bits.write(15, selectors.length);
        byte[] front = {0, 1, 2, 3, 4, 5, 6, 7};
        for (byte selector : selectors) {
            int rank = KgcSymbols.moveToFront(front, selector);
            bits.write(rank + 1, (2 << rank) - 2);
        }
        for (int[] table : lengths) {
            writeLengths(bits, table);
        }
        int[][] codes = Arrays.stream(lengths).map(HuffmanCode::codes).toArray(int[][]::new);
        for (int group = 0; group < selectors.length; group++) {
            int[] length = lengths[selectors[group]];
            int[] code = codes[selectors[group]];
            int end = Math.min(symbols.length, (group + 1) * GROUP);
            for (int at = group * GROUP; at < end; at++) {
                bits.write(length[symbols[at]], code[symbols[at]]);
            }
        }
    }

    private static void writeLengths(BitWriter bits, int[] table) {
        int current = table[0];
        bits.write(5, current);
        for (int length : table) {
            for (; current != length; current += Integer.signum(length - current)) {
                bits.write(2, current < length ? 0b10 : 0b11);
            }
            bits.write(1, 0);
        }
    }
}
