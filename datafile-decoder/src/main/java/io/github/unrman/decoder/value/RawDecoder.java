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
        int end = 0;
        for (int row = 0; row < rows; row++) {
            int length = Span.length(spans[row]);
            if (length < shortest) {
                into.setNull(row);
            } else {
                copy(data, Span.offset(spans[row]), length, bytes.reserve(end + length), end);
                end += length;
            }
            offsets[row + 1] = end;
        }
    }

    /** Copies a value. A short one is copied with the bytes after it, which spares the branches on its length. */
    private static void copy(byte[] data, int offset, int length, byte[] out, int at) {
        if (length <= SLACK) {
            ByteWords.put(out, at, ByteWords.get(data, offset));
            ByteWords.put(out, at + 8, ByteWords.get(data, offset + 8));
            ByteWords.put(out, at + 16, ByteWords.get(data, offset + 16));
            ByteWords.put(out, at + 24, ByteWords.get(data, offset + 24));
        } else {
            System.arraycopy(data, offset, out, at, length);
        }
    }
}
