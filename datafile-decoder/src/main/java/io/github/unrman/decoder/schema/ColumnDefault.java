package io.github.unrman.decoder.schema;

import java.io.Serializable;

/**
 * The default that a column was added with, which only the dictionary holds.
 *
 * @param value as a row would store it
 * @param guardPosition the hidden column with a bit that is set once a row stores its own value, NULL included; or -1
 *     if the column cannot be NULL
 */
public record ColumnDefault(byte[] value, int guardPosition, int guardBit) implements Serializable {}
