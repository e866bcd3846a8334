package io.github.unrman.decoder.row;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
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

    /** The refusal of a row with more columns than its table has. */
    public static Refusal tooWide(int stored, int width) {
        return Refusal.of(
                Reason.MISMATCH,
                "a row stores " + stored + " columns, but the table's definition has only " + width
                        + ". A list of columns must have them all, and a dictionary must not be older than the rows",
                Remedy.see(Setting.LIST_SEGMENTS, "guesses the columns"));
    }
}
