package io.github.unrman.decoder.value;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.VectorFormat;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import java.util.EnumSet;
import java.util.Set;

/** VECTOR as a list. A sparse vector is written in full, and a list of doubles takes any numeric format. */
final class VectorDecoder implements ValueDecoder {
    private static final int MAX_BATCH_ELEMENTS = 1 << 23;

    private final VectorImage image = new VectorImage();
    private final ColumnType.ListOf type;
    private final Set<VectorFormat> exact = EnumSet.noneOf(VectorFormat.class);

    VectorDecoder(ColumnType.ListOf type) {
        this.type = type;
        for (VectorFormat format : VectorFormat.values()) {
            if (TypeMapping.of(OracleType.vector(format), null).equals(type)) {
                exact.add(format);
            }
        }
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        ListVector lists = (ListVector) into;
        int[] offsets = lists.offsets();
        int end = 0;
        for (int row = 0; row < rows; row++) {
            long span = spans[row];
            if (Span.length(span) <= 0) {
                into.setNull(row);
            } else {
                try {
                    image.open(data, Span.offset(span), Span.length(span));
                    end = append(lists, end);
                } catch (UnreadableValue e) {
                    Faults.mark(into, row, e, data, span);
                }
            }
            offsets[row + 1] = end;
        }
    }

    private int append(ListVector lists, int start) {
        boolean widened = !exact.contains(image.format());
        if (widened && (type.element() != Simple.DOUBLE || image.format() == VectorFormat.BINARY)) {
            throw new UnreadableValue(
                    "is a VECTOR of " + image.format() + ", which " + type + " cannot hold",
                    image.format() == VectorFormat.BINARY
                            ? UnreadableValue.AS_BYTES
                            : Remedy.use(Setting.COLUMN_TYPE, "NAME=double", "to hold every numeric format"));
        }
        int end = start + image.size();
        if (end > MAX_BATCH_ELEMENTS) {
            throw new UnreadableValue("is one of too many sparse vectors to write in full", UnreadableValue.AS_BYTES);
        }
        long[] elements = lists.reserve(end);
        image.copyTo(elements, start);
        for (int i = start; widened && i < end; i++) {
            elements[i] = Double.doubleToRawLongBits(image.valueOf(elements[i]));
        }
        return end;
    }
}
