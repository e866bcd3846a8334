package io.github.unrman.decoder.compression;

import io.github.unrman.block.Block;
import io.github.unrman.decoder.row.PieceBuffer;
import org.jspecify.annotations.Nullable;

/** The entries that compressed rows and symbols are made of: a literal, a NULL, or the number of a symbol. */
final class CompressedEntries {
    /** A column's value is its offset in the block and its length, packed; NULL has a negative length. */
    static final int NULL_VALUE = -1;

    private static final int FIRST_LITERAL = 0xC8;
    private static final int LONG_LITERAL = 0xFA;
    private static final int LONG_SYMBOL = 0xFB;
    private static final int NULL = 0xFF;

    private CompressedEntries() {}

    /** The symbol that the entry here refers to, or -1. */
    static int symbol(Block block, int at) {
        int first = block.u8(at);
        return first < FIRST_LITERAL ? first : first == LONG_SYMBOL ? bigEndian16(block, at + 1) : -1;
    }

    /** The value of an entry that is no symbol. */
    static int value(Block block, int at) {
        int first = block.u8(at);
        if (first == NULL) {
            return NULL_VALUE;
        }
        int start = at + (first == LONG_LITERAL ? 3 : 1);
        return start << 16 | (end(block, at) - start);
    }

    /** Writes a value, or NULL for null. */
    static void writeLiteral(@Nullable Block value, PieceBuffer out) {
        if (value == null) {
            out.u8(NULL);
            return;
        }
        if (FIRST_LITERAL + value.size() < LONG_LITERAL) {
            out.u8(FIRST_LITERAL + value.size());
        } else {
            out.u8(LONG_LITERAL);
            out.u8(value.size() >>> 8);
            out.u8(value.size());
        }
        out.bytes(value, 0, value.size());
    }

    static int offset(int value) {
        return value >>> 16;
    }

    static int length(int value) {
        return (short) value;
    }

    /** Where the entry here ends, which may be past the block. */
    static int end(Block block, int at) {
        int first = block.u8(at);
        if (first < FIRST_LITERAL || first == NULL) {
            return at + 1;
        }
        if (first < LONG_LITERAL) {
            return at + 1 + first - FIRST_LITERAL;
        }
        if (first > LONG_SYMBOL || at + 3 > block.size()) {
            return block.size() + 1;
        }
        return at + 3 + (first == LONG_LITERAL ? bigEndian16(block, at + 1) : 0);
    }

    static int bigEndian16(Block block, int at) {
        return block.u8(at) << 8 | block.u8(at + 1);
    }
}
