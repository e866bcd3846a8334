package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.undo.Fields;
import java.util.List;

/**
 * The fields of a change that writes all entries of a leaf (10.8): of a new one, or of one that is being split. They
 * are as OpenLogReplicator reads them.
 */
public record LeafImage(List<Block> fields) {
    private static final int KEY_COLUMNS = 1;
    private static final int DATA_SIZE = 2;
    private static final int NEXT = 8;
    private static final int PREVIOUS = 12;

    /** Then its first field is an {@link ItlChange}, and it has all of a header. */
    public boolean isNew() {
        return Fields.require(fields, 0).size() > 0;
    }

    /** Of a new leaf. */
    public LeafShape shape() {
        return new LeafShape(header().u8(KEY_COLUMNS), header().u8(DATA_SIZE));
    }

    /** Of a new leaf. */
    public int previous() {
        return header().i32(PREVIOUS);
    }

    public int next() {
        return header().i32(isNew() ? NEXT : 0);
    }

    public int count() {
        return Math.max(0, Fields.require(fields, 2).size() / 2 - 1);
    }

    /** The entries as a leaf stores them, with nothing between. */
    public Block entries() {
        return Fields.require(fields, 3);
    }

    private Block header() {
        return Fields.require(fields, 1);
    }
}
