package io.github.unrman.decoder.value;

import java.util.HashMap;
import java.util.Map;

/**
 * What follows the tree of a JSON document that was changed in place: a map of the nodes that have moved, and a second
 * tree that holds them. Reused. Source: github.com/oracle/go-oracledb, held against what Oracle's JDBC driver decodes.
 */
final class OsonUpdates {
    static final int NOT_MOVED = -1;

    private static final int NARROW_PAIRS = 0x0100;
    private static final int MOVED_BY_MAP = 0x75;
    private static final int MOVED_BY_U16 = 0x76;
    private static final int MOVED_BY_U32 = 0x77;
    private static final int OBJECT_KIND = 0xC3;
    private static final int MOVED_OBJECT = 0x83;

    private final ValueCursor in;
    private final Map<Long, Integer> moved = new HashMap<>();
    /** From the start of the first tree, as are all offsets of children. */
    private int secondTree;

    private int secondTreeSize;

    OsonUpdates(ValueCursor in) {
        this.in = in;
    }

    /** Reads from the end of the first tree. */
    void read(int firstTree) {
        secondTreeSize = 0;
        if (in.remaining() == 0) {
            return;
        }
        moved.clear();
        int width = (in.unsigned(2) & NARROW_PAIRS) != 0 ? 2 : 4;
        int pairs = in.unsigned(2);
        in.skip(Integer.BYTES);
        int mapSize = in.unsigned(4);
        secondTreeSize = in.unsigned(4);
        in.require(2 * width * pairs <= mapSize && (long) mapSize + secondTreeSize <= in.remaining());
        secondTree = in.position() + mapSize - firstTree;
        for (int i = 0; i < pairs; i++) {
            moved.put((long) in.unsigned(width), in.unsigned(width));
        }
    }

    /** Where the node whose first byte has just been read now is, or {@link #NOT_MOVED}. */
    long forward(int type, long offset) {
        int target;
        if (type == MOVED_BY_U16 || type == MOVED_BY_U32) {
            target = in.unsigned(type == MOVED_BY_U16 ? 2 : 4);
        } else if (type == MOVED_BY_MAP || (type & OBJECT_KIND) == MOVED_OBJECT) {
            target = moved.getOrDefault(offset, secondTreeSize);
        } else {
            return NOT_MOVED;
        }
        in.require(target < secondTreeSize);
        return (long) secondTree + target;
    }
}
