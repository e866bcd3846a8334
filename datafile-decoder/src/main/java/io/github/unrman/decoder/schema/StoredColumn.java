package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.value.OracleCharset;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are stored.
 *
 * @param position its place in the stored row, from 0
 * @param charset that of its text; for a LOB, that of the database or the national one
 * @param lob whether the row holds a locator in place of the value, as it does for long strings too
 * @param absentValue what rows from before the column was added have in it
 * @param key null unless it is encrypted
 */
public record StoredColumn(
        int position,
        OracleCharset charset,
        boolean lob,
        @Nullable ColumnDefault absentValue,
        @Nullable ColumnKey key) implements Serializable {

    public StoredColumn(int position, OracleCharset charset, boolean lob, @Nullable ColumnDefault absentValue) {
        this(position, charset, lob, absentValue, null);
    }
}
