package io.github.unrman.testdata.value;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Supplier;

/** The stored content of a LOB of any type, read only while it is written. */
public record LobStream(long length, Supplier<InputStream> content) {
    public static LobStream of(byte[] bytes) {
        return new LobStream(bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    /** Bytes that depend only on their position, and differ from block to block. */
    public static LobStream pattern(long length) {
        return new LobStream(length, () -> new InputStream() {
            private long position;

            @Override
            public int read() {
                return position < length ? at(position++) & 0xFF : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int most) {
                int count = (int) Math.min(most, length - position);
                for (int i = 0; i < count; i++) {
                    bytes[offset + i] = at(position++);
                }
                return count == 0 && most > 0 ? -1 : count;
            }
        });
    }

    private static byte at(long position) {
        return (byte) ((position * 0x9E3779B97F4A7C15L) >>> 56);
    }
}
