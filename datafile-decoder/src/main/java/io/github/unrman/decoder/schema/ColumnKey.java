package io.github.unrman.decoder.schema;

import java.io.Serializable;

/**
 * How a column is encrypted, as enc$ and col$ tell. It is no more secret than the backup.
 *
 * @param algorithm enc$.encalg
 * @param integrity enc$.intalg
 * @param wrapped enc$.colklc: the table's key under the master key, in base64
 */
public record ColumnKey(String masterKeyId, int algorithm, int integrity, String wrapped, boolean salted)
        implements Serializable {}
