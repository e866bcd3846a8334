package io.github.unrman.decoder.guess;

import io.github.unrman.block.Block;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.ColumnVector;

/** Tries a type's own decoder on single values. */
final class TrialDecoder {
    private final ValueDecoder decoder;
    private final ColumnVector vector;
    private final long[] span = new long[1];

    TrialDecoder(OracleType.Kind kind, OracleCharset charset) {
        OracleType type = OracleType.of(kind);
        Column column = new Column("", type, TypeMapping.of(type, null));
        decoder = ValueDecoders.of(column, new ValueContext(charset, null, false));
        vector = ColumnVector.of(column.type(), 1);
    }

    boolean decodes(Block value) {
        return decodes(value.data(), value.offset(), value.size());
    }

    boolean decodes(byte[] data, int offset, int length) {
        span[0] = Span.of(offset, length);
        vector.reset();
        decoder.decode(data, span, 1, vector);
        return vector.nullCount() == 0;
    }
}
