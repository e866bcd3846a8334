package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import java.util.List;
import java.util.stream.IntStream;

/** A list of the ITL entries whose transactions have committed. When they did is not needed, since it was earlier. */
public final class Cleanout {
    private static final int COUNT = 1;
    private static final int ENTRIES = 12;
    private static final int ENTRY_SIZE = 8;

    private Cleanout() {}

    /** The entries' numbers, from the list that starts here. */
    public static List<Integer> read(Block field, int list) {
        return IntStream.range(0, field.u8(list + COUNT))
                .mapToObj(i -> field.u8(list + ENTRIES + ENTRY_SIZE * i))
                .toList();
    }
}
