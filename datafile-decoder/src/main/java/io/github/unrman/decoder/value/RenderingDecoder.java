package io.github.unrman.decoder.value;

import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;

/** The loop for the types whose text is composed from their parts. */
final class RenderingDecoder implements ValueDecoder {
    interface Renderer {
        /** Writes one value, or throws {@link UnreadableValue}. */
        void render(byte[] data, int offset, int length, TextOutput out);
    }

    private final Renderer renderer;

    RenderingDecoder(Renderer renderer) {
        this.renderer = renderer;
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        int[] offsets = ((BytesVector) into).offsets();
        TextOutput out = new TextOutput((BytesVector) into);
        for (int row = 0; row < rows; row++) {
            long span = spans[row];
            if (Span.length(span) <= 0) {
                into.setNull(row);
            } else {
                try {
                    renderer.render(data, Span.offset(span), Span.length(span), out);
                } catch (UnreadableValue e) {
                    out.moveTo(offsets[row]);
                    Faults.mark(into, row, e, data, span);
                }
            }
            offsets[row + 1] = out.end();
        }
    }
}
