package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the leaf entries of one index have in common.
 *
 * @param dataSize of the fixed data before each key; with none, a row piece may follow the key
 */
public record LeafShape(int keyColumns, int dataSize) {
    public static LeafShape of(IndexBlock leaf) {
        return new LeafShape(leaf.keyColumns(), leaf.fixedDataSize());
    }

    /** The key that starts here, with its length bytes. */
    public Block key(Block bytes, int start) {
        int end = start;
        for (int i = 0; i < keyColumns; i++) {
            end = columnEnd(bytes, end);
        }
        return bytes.slice(start, end - start);
    }

    /** The keys of a field that holds nothing else. */
    public List<Block> keys(Block field) {
        Expect.that(keyColumns > 0, "its keys have no columns", 0);
        List<Block> keys = new ArrayList<>();
        for (int at = 0; at < field.size(); at += keys.get(keys.size() - 1).size()) {
            keys.add(key(field, at));
        }
        return keys;
    }

    /** Whether some leading columns of a key, or none, take so many bytes, as a prefix would. */
    public boolean hasPrefixOf(Block key, int bytes) {
        int end = 0;
        while (end < bytes && end < key.size()) {
            end = columnEnd(key, end);
        }
        return end == bytes && (bytes == 0 || end < key.size());
    }

    /** The values of a key. NULL is null. */
    public List<@Nullable Block> columns(Block key) {
        List<@Nullable Block> columns = new ArrayList<>();
        for (int at = 0; at < key.size(); at = columnEnd(key, at)) {
            int length = IndexBlock.keyLength(key, at);
            columns.add(length < 0 ? null : key.slice(IndexBlock.keyStart(key, at), length));
        }
        return columns;
    }

    /** Orders keys as an index does: column by column, by unsigned bytes, and NULL last. */
    public int compare(Block first, Block second) {
        int order = 0;
        for (int a = 0, b = 0; order == 0 && a < first.size(); a = columnEnd(first, a), b = columnEnd(second, b)) {
            order = Boolean.compare(IndexBlock.keyLength(first, a) < 0, IndexBlock.keyLength(second, b) < 0);
            order = order != 0
                    ? order
                    : Arrays.compareUnsigned(
                            first.data(),
                            first.offset() + IndexBlock.keyStart(first, a),
                            first.offset() + columnEnd(first, a),
                            second.data(),
                            second.offset() + IndexBlock.keyStart(second, b),
                            second.offset() + columnEnd(second, b));
        }
        return order;
    }

    private static int columnEnd(Block bytes, int column) {
        return IndexBlock.keyStart(bytes, column) + Math.max(IndexBlock.keyLength(bytes, column), 0);
    }
}
