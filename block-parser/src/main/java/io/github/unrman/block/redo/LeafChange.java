package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.undo.EntryValues;
import io.github.unrman.block.undo.Fields;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The fields of a change to leaf entries: the {@link ItlChange}, the entry's place, then keys or values. The offsets
 * are seen in an archived log of Oracle 23ai; arrays are as OpenLogReplicator reads them.
 */
public record LeafChange(List<Block> fields) {
    private static final int FLAGS = 1;
    private static final int ARRAY = 0x20;
    private static final int SLOT = 2;
    private static final int SIZE = 4;
    private static final int COLUMN_COUNT = 7;
    private static final int ARRAY_COUNT = 8;
    private static final int ARRAY_SLOTS = 12;
    private static final int DIRECTORY_ENTRY_SIZE = 2;

    public int itl() {
        return place().u8(0);
    }

    /** Whether it changes several entries, and so has no one slot or size. */
    public boolean isArray() {
        return (place().u8(FLAGS) & ARRAY) != 0;
    }

    public int count() {
        return isArray() ? place().u16(ARRAY_COUNT) : 1;
    }

    /** The entry's place in key order, deleted entries included. */
    public int slot() {
        return place().u16(SLOT);
    }

    /** Those of all its entries. */
    public List<Integer> slots() {
        return isArray()
                ? IntStream.range(0, count())
                        .mapToObj(i -> place().u16(ARRAY_SLOTS + 2 * i))
                        .toList()
                : List.of(slot());
    }

    /** Of the entry as the change leaves it, with its flag and lock. */
    public int entrySize() {
        return place().u16(SIZE) - DIRECTORY_ENTRY_SIZE;
    }

    /** Of an insert. */
    public Block keys() {
        return Fields.require(fields, 2);
    }

    /** Of an insert: the fixed data or the row piece of each entry, if they have any. */
    public Block contents() {
        return fields.size() > 3 ? fields.get(3) : keys().slice(0, 0);
    }

    /** Of an update. */
    public EntryValues values() {
        return new EntryValues(place(), COLUMN_COUNT, fields.subList(2, fields.size()));
    }

    private Block place() {
        return Fields.require(fields, 1);
    }
}
