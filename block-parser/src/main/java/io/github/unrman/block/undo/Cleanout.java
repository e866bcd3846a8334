package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.Xid;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A list of the ITL entries whose transactions have committed. When they did is not needed, since it was earlier. The
 * offsets are seen in an archived log of Oracle 23ai.
 */
public final class Cleanout {
    private static final int COUNT = 1;
    private static final int ENTRIES = 12;
    private static final int ENTRY_SIZE = 8;
    private static final int XID_SIZE = 8;

    private Cleanout() {}

    /** Whether the first field of a cleanout at commit (4.6) names a transaction. Its place there is not known. */
    public static boolean names(Block field, Xid xid) {
        return IntStream.iterate(0, at -> at + XID_SIZE <= field.size(), at -> at + 4)
                .anyMatch(at -> Xid.read(field, at).equals(xid));
    }

    /** The entries' numbers, from the list that starts here. */
    public static List<Integer> read(Block field, int list) {
        return IntStream.range(0, field.u8(list + COUNT))
                .mapToObj(i -> field.u8(list + ENTRIES + ENTRY_SIZE * i))
                .toList();
    }
}
