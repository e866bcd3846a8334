package io.github.unrman.decoder.row;

import java.io.Serializable;
import java.util.BitSet;

/**
 * How a table's rows are stored, and what is wanted of them.
 *
 * @param table the table's number in its blocks: 0, or from 1 in a cluster
 * @param keyColumns how many leading columns are the cluster's key
 * @param width how many columns a row may have; more is an error
 * @param wanted the stored positions to extract, from 0
 */
public record RowShape(int table, int keyColumns, int width, BitSet wanted) implements Serializable {
    /** The most columns that Oracle allows a table. */
    public static final int MAX_WIDTH = 4096;

    public boolean clustered() {
        return keyColumns > 0;
    }
}
