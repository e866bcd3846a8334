package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;

/** RAW, LONG RAW and BLOB: the bytes as they are. */
final class RawDecoder implements ValueDecoder {
    private final int shortest;

    RawDecoder(ValueContext context) {
        shortest = context.shortestValue();
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        BytesVector bytes = (BytesVector) into;
        int[] offsets = bytes.offsets();
        byte[] out = bytes.data();
        int end = 0;
        for (int row = 0; row < rows; row++) {
            int length = Span.length(spans[row]);
            if (length < shortest) {
                into.setNull(row);
            } else {
                if (end + length > out.length - BytesVector.SLACK) {
                    out = bytes.reserve(end + length);
                }
                ByteWords.copy(data, Span.offset(spans[row]), out, end, length);
                end += length;
            }
            offsets[row + 1] = end;
        }
    }
}
