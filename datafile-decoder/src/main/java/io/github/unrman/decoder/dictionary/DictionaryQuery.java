package io.github.unrman.decoder.dictionary;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of every row of a dictionary table. No other column is ever extracted.
 *
 * @param objectColumn names the object that cannot be read if the row is malformed; null if the row only informs, or
 *     if its absence is noticed
 */
record DictionaryQuery(
        SystemTable table, String columns, @Nullable String objectColumn, Consumer<DictionaryRow> consumer) {
    DictionaryQuery(SystemTable table, String columns, Consumer<DictionaryRow> consumer) {
        this(table, columns, null, consumer);
    }
}
