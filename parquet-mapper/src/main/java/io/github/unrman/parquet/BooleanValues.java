package io.github.unrman.parquet;

import org.apache.parquet.format.Encoding;

/** Booleans, held as 0 and 1 and written as bits. */
final class BooleanValues extends IntegerValues {
    BooleanValues() {
        super(1);
    }

    @Override
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        writePlain(out);
        return Encoding.PLAIN;
    }

    @Override
    void writePlain(ByteSink out) {
        for (int from = 0; from < count; from += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - from);
            long bits = 0;
            for (int i = 0; i < length; i++) {
                bits |= words[from + i] << i;
            }
            out.writeLittleEndian(bits, (length + 7) / Byte.SIZE);
        }
    }
}
