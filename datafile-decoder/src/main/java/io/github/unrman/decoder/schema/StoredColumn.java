package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.value.OracleCharset;
import java.io.Serializable;

/**
 * How a column's values are stored.
 *
 * @param position its place in the stored row, from 0
 * @param charset that of its text; for a LOB, that of the database or the national one
 */
public record StoredColumn(int position, OracleCharset charset) implements Serializable {}
