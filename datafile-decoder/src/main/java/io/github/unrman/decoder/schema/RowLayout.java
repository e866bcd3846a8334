package io.github.unrman.decoder.schema;

import java.io.Serializable;

/**
 * How a table's rows lie in its blocks.
 *
 * @param table the table's number in its cluster, or 0
 * @param keyColumns how many leading columns are the key of its cluster or index, or 0
 * @param width how many columns are stored, hidden and unused ones included
 */
public record RowLayout(Storage storage, int table, int keyColumns, int width) implements Serializable {}
