package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import org.apache.parquet.format.Encoding;

/** Unscaled decimals of up to 18 digits, written as {@code width} big-endian bytes. */
final class ShortDecimalValues extends IntegerValues {
    ShortDecimalValues(int width) {
        super(width);
    }

    @Override
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        writePlain(out);
        return Encoding.PLAIN;
    }

    @Override
    void writePlain(ByteSink out) {
        byte[] bytes = out.reserve(count * width);
        int at = out.size();
        for (int i = 0; i < count; i++, at += width) {
            ByteWords.put(bytes, at, plain(words[i]));
        }
        out.resize(at);
    }

    private long plain(long value) {
        return Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width));
    }

    @Override
    Bounds bounds(long min, long max) {
        return new DecimalBounds(ByteSink.littleEndian(plain(min), width), ByteSink.littleEndian(plain(max), width));
    }
}
