package io.github.unrman.decoder.dictionary;

import java.util.function.Consumer;

/** Some columns of every row of a dictionary table. No other column is ever extracted. */
record Query(SystemTable table, String columns, Consumer<DictionaryRow> consumer) {}
