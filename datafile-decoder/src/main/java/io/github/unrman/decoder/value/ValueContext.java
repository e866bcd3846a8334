package io.github.unrman.decoder.value;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a decoder needs beyond the column's type.
 *
 * @param charset that of the bytes in the spans
 * @param databaseTimeZone an offset or a region, if known
 * @param lob whether an empty span is an empty value rather than NULL
 */
public record ValueContext(OracleCharset charset, @Nullable String databaseTimeZone, boolean lob)
        implements Serializable {
    int shortestValue() {
        return lob ? 0 : 1;
    }
}
