package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Text in any character set, as UTF-8. */
final class TextDecoder implements ValueDecoder {
    private final Transcoder transcoder;
    private final int shortest;
    private final UnreadableValue fault;
    private final RawDecoder copier;

    /** Whether batches have so far been UTF-8 as stored, so that one copy and one check of the whole will do. */
    private boolean copying;

    private final boolean utf8;
    private @Nullable RecentTexts recent;

    TextDecoder(ValueContext context) {
        transcoder = context.charset().transcoder();
        shortest = context.shortestValue();
        fault = context.charset().fault();
        copier = new RawDecoder(context);
        utf8 = transcoder instanceof Utf8;
        copying = !(transcoder instanceof Utf16);
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        BytesVector text = (BytesVector) into;
        if (copying) {
            copier.decode(data, spans, rows, text);
            if (isRightAsCopied(text, rows)) {
                return;
            }
            copying = utf8;
        }
        RecentTexts known = recent == null ? new RecentTexts(transcoder) : recent;
        recent = known;
        boolean repetitive = known.pays();
        int[] offsets = text.offsets();
        int end = 0;
        for (int row = 0; row < rows; row++) {
            int length = Span.length(spans[row]);
            if (length >= shortest) {
                byte[] out = text.reserve(end + transcoder.maxUtf8Length(length));
                int offset = Span.offset(spans[row]);
                int next = repetitive
                        ? known.toUtf8(data, offset, length, out, end)
                        : transcoder.toUtf8(data, offset, length, out, end);
                if (next == Transcoder.MALFORMED) {
                    Faults.mark(into, row, fault, data, spans[row]);
                } else {
                    end = next;
                }
            } else if (!into.nulls()[row]) {
                into.setNull(row);
            }
            offsets[row + 1] = end;
        }
    }

    private boolean isRightAsCopied(BytesVector text, int rows) {
        byte[] bytes = text.data();
        int[] offsets = text.offsets();
        int end = offsets[rows];
        ByteWords.put(bytes, end, 0);
        long seen = 0;
        for (int at = 0; at < end; at += Long.BYTES) {
            seen |= ByteWords.get(bytes, at);
        }
        if ((seen & ByteWords.TOP_BITS) == 0) {
            return true;
        }
        if (!utf8 || !Utf8.isWellFormed(bytes, 0, end)) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            if (Utf8.isContinuation(bytes[offsets[row]])) {
                return false;
            }
        }
        return true;
    }
}
