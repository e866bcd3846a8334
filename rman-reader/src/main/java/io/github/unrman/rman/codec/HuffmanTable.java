package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import java.util.Arrays;

/** One canonical Huffman code. Its last symbol ends the block. */
final class HuffmanTable {
    static final int MAX_SYMBOLS = 258;
    static final int MAX_LENGTH = 20;

    private static final int LOOKUP_BITS = 11;

    private static final int LENGTH_BITS = 6;
    private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;
    private static final int SYMBOLS_PER_LOAD = 5;

    /** By the next bits, a symbol over its length. Zero for long codes and the last symbol, which both are rare. */
    private final char[] lookup = new char[1 << LOOKUP_BITS];

    private final byte[] lengths = new byte[MAX_SYMBOLS];
    private final char[] symbolsInCodeOrder = new char[MAX_SYMBOLS];

    // By length: the first code, padded with zeros to MAX_LENGTH bits, and its place in code order.
    private final int[] firstCode = new int[MAX_LENGTH + 2];
    private final int[] firstPlace = new int[MAX_LENGTH + 2];
    private int endOfBlock;

    /** Reads the code lengths, each as steps from the one before, and builds the code. */
    void read(BitReader bits, int symbolCount) {
        int[] counts = new int[MAX_LENGTH + 1];
        int length = bits.read(5);
        for (int symbol = 0; symbol < symbolCount; symbol++) {
            while (true) {
                StreamGuard.check(length >= 1 && length <= MAX_LENGTH, "a code length is out of range");
                if (!bits.readBit()) {
                    break;
                }
                length += bits.readBit() ? -1 : 1;
            }
            lengths[symbol] = (byte) length;
            counts[length]++;
        }
        endOfBlock = symbolCount - 1;
        assignCodes(counts);
    }

    private void assignCodes(int[] counts) {
        for (int length = 1; length <= MAX_LENGTH; length++) {
            firstCode[length + 1] = firstCode[length] + (counts[length] << (MAX_LENGTH - length));
            firstPlace[length + 1] = firstPlace[length] + counts[length];
        }
        StreamGuard.check(firstCode[MAX_LENGTH + 1] <= 1 << MAX_LENGTH, "a table has more codes than fit");
        Arrays.fill(lookup, (char) 0);
        Arrays.fill(counts, 0);
        for (int symbol = 0; symbol <= endOfBlock; symbol++) {
            int length = lengths[symbol];
            int rank = counts[length]++;
            symbolsInCodeOrder[firstPlace[length] + rank] = (char) symbol;
            if (length <= LOOKUP_BITS && symbol != endOfBlock) {
                int span = 1 << (LOOKUP_BITS - length);
                int from = (firstCode[length] >>> (MAX_LENGTH - LOOKUP_BITS)) + rank * span;
                Arrays.fill(lookup, from, from + span, (char) ((symbol << LENGTH_BITS) | length));
            }
        }
    }

    /** Fills {@code symbols} from {@code from} to {@code to}, or until the block ends. Returns where it stopped. */
    int decode(BitReader bits, char[] symbols, int from, int to) {
        int available = bits.prefetch((to - from) * MAX_LENGTH);
        byte[] window = bits.window();
        int start = bits.windowBit();
        int bit = start;
        int at = from;
        group:
        while (at < to) {
            long ahead = ByteWords.bitsAt(window, bit);
            for (int i = 0; i < SYMBOLS_PER_LOAD; i++) {
                int entry = lookup[(int) (ahead >>> (Long.SIZE - LOOKUP_BITS))];
                if (entry == 0) {
                    entry = search(ByteWords.bitsAt(window, bit), start + available - bit);
                    bit += entry & LENGTH_MASK;
                    if (entry >>> LENGTH_BITS == endOfBlock) {
                        break group;
                    }
                    ahead = ByteWords.bitsAt(window, bit);
                } else {
                    ahead <<= entry;
                    bit += entry & LENGTH_MASK;
                }
                symbols[at++] = (char) (entry >>> LENGTH_BITS);
            }
        }
        if (bit - start > available) {
            throw MalformedStream.truncation();
        }
        bits.advance(bit - start);
        return at;
    }

    private int search(long ahead, int available) {
        int code = (int) (ahead >>> (Long.SIZE - MAX_LENGTH));
        for (int length = Math.min(lengths[endOfBlock], LOOKUP_BITS + 1); length <= MAX_LENGTH; length++) {
            if (code < firstCode[length + 1]) {
                int place = firstPlace[length] + ((code - firstCode[length]) >>> (MAX_LENGTH - length));
                return (symbolsInCodeOrder[place] << LENGTH_BITS) | length;
            }
        }
        throw available < MAX_LENGTH ? MalformedStream.truncation() : new MalformedStream("no such Huffman code");
    }
}
