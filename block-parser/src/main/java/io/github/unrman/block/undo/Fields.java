package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import java.util.ArrayList;
import java.util.List;

/**
 * The body of an undo record or a redo change: a list of lengths, then fields that are each padded to four bytes.
 *
 * @param size the bytes that it takes
 */
public record Fields(List<Block> list, int size) {
    public static Fields read(Block bytes, int at) {
        int listSize = bytes.u16(at);
        MalformedBlock.require(listSize >= 2 && listSize % 2 == 0, "a list of fields has an odd size", listSize);
        List<Block> fields = new ArrayList<>(listSize / 2);
        int end = at + padded(listSize);
        for (int entry = at + 2; entry < at + listSize; entry += 2) {
            int length = bytes.u16(entry);
            fields.add(bytes.slice(end, length));
            end += padded(length);
        }
        return new Fields(fields, end - at);
    }

    public static Block require(List<Block> fields, int index) {
        MalformedBlock.require(index < fields.size(), "a change has too few fields", fields.size());
        return fields.get(index);
    }

    private static int padded(int length) {
        return (length + 3) & ~3;
    }
}
