package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The body of an undo record or a redo change: a list of lengths, then fields that are each padded to four bytes. Source: real redo and undo blocks.
 */
public final class Fields {
    private Fields() {}

    public static List<Block> read(Block bytes, int at) {
        int listSize = listSize(bytes, at);
        List<Block> fields = new ArrayList<>(listSize / 2);
        int end = at + padded(listSize);
        for (int entry = at + 2; entry < at + listSize; entry += 2) {
            int length = bytes.u16(entry);
            fields.add(bytes.slice(end, length));
            end += padded(length);
        }
        return fields;
    }

    /** Lays out one or more fields so that {@link #read} gives them back. */
    public static Block write(List<Block> fields) {
        int listSize = 2 + 2 * fields.size();
        int at = padded(listSize);
        ByteBuffer bytes = fields.get(0)
                .allocate(at
                        + fields.stream()
                                .mapToInt(field -> padded(field.size()))
                                .sum());
        bytes.putShort((short) listSize);
        for (Block field : fields) {
            bytes.putShort((short) field.size()).put(at, field.data(), field.offset(), field.size());
            at += padded(field.size());
        }
        return Block.of(bytes);
    }

    public static Block require(List<Block> fields, int index) {
        Expect.that(index < fields.size(), "a change has too few fields", fields.size());
        return fields.get(index);
    }

    private static int listSize(Block bytes, int at) {
        int listSize = bytes.u16(at);
        Expect.that(listSize >= 2 && listSize % 2 == 0, "a list of fields has an odd size", listSize);
        return listSize;
    }

    public static int padded(int length) {
        return (length + 3) & ~3;
    }
}
