package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.row.RowShape;
import java.io.Serializable;
import java.util.BitSet;

/**
 * How a table's rows lie in its blocks.
 *
 * @param table the table's number in its cluster, or 0
 * @param keyColumns how many leading columns are the key of its cluster or index, or 0
 * @param width how many columns are stored, hidden and unused ones included
 */
public record RowLayout(Storage storage, int table, int keyColumns, int width) implements Serializable {
    /** An index entry's key becomes part of its row before the walker sees it; a cluster's key stays apart. */
    public RowShape shape(BitSet wanted) {
        return new RowShape(table, storage == Storage.CLUSTERED ? keyColumns : 0, width, wanted);
    }
}
