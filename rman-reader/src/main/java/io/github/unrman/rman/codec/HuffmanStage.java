package io.github.unrman.rman.codec;

/** The entropy coding that KGC and bzip2 share: up to six codes, and a choice among them for every 50 symbols. */
final class HuffmanStage {
    private static final int MIN_TABLES = 2;
    private static final int MAX_TABLES = 6;
    private static final int SELECTOR_COUNT_BITS = 15;
    private static final int GROUP = 50;

    private final HuffmanTable[] tables = new HuffmanTable[MAX_TABLES];
    private final byte[] selectors = new byte[1 << SELECTOR_COUNT_BITS];
    private final char[] batch = new char[20 * GROUP];

    HuffmanStage() {
        for (int i = 0; i < MAX_TABLES; i++) {
            tables[i] = new HuffmanTable();
        }
    }

    /** Reads the tables and all symbols of a block, and hands on those before the end-of-block symbol. */
    void decode(BitReader bits, int symbolCount, MoveToFrontStage next) {
        int tableCount = bits.read(3);
        StreamGuard.check(tableCount >= MIN_TABLES && tableCount <= MAX_TABLES, "the table count is out of range");
        int selectorCount = readSelectors(bits, tableCount);
        for (int i = 0; i < tableCount; i++) {
            tables[i].read(bits, symbolCount);
        }
        int filled = 0;
        for (int group = 0; group < selectorCount; group++) {
            int groupEnd = filled + GROUP;
            filled = tables[selectors[group]].decode(bits, batch, filled, groupEnd);
            if (filled < groupEnd) {
                next.accept(batch, filled);
                return;
            }
            if (filled == batch.length) {
                next.accept(batch, filled);
                filled = 0;
            }
        }
        throw new MalformedStream("the selectors end before the block does");
    }

    private int readSelectors(BitReader bits, int tableCount) {
        int count = bits.read(SELECTOR_COUNT_BITS);
        int order = 0x543210; // A move-to-front list of table numbers, four bits each.
        for (int i = 0; i < count; i++) {
            int rank = Integer.numberOfLeadingZeros(~((int) bits.peek(MAX_TABLES) << (Integer.SIZE - MAX_TABLES)));
            StreamGuard.check(rank < tableCount, "a selector names no table");
            bits.advance(rank + 1);
            int table = (order >>> (4 * rank)) & 0xF;
            int moved = (0x10 << (4 * rank)) - 1;
            order = (order & ~moved) | ((order << 4) & moved) | table;
            selectors[i] = (byte) table;
        }
        return count;
    }
}
