package io.github.unrman.rman.io;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The general-purpose formats in which sites store whole pieces. */
public enum Wrapper {
    GZIP(0x1F8B0800, 0xFFFFFF00),
    ZSTD(0x28B52FFD, 0xFFFFFFFF),
    XZ(0xFD377A58, 0xFFFFFFFF),
    LZ4(0x04224D18, 0xFFFFFFFF);

    private final int magic;
    private final int mask;

    Wrapper(int magic, int mask) {
        this.magic = magic;
        this.mask = mask;
    }

    /** The wrapper whose magic the content starts with, or null. */
    public static @Nullable Wrapper of(Bytes stored) {
        int start = ByteBuffer.wrap(Arrays.copyOf(stored.copy(0, Integer.BYTES), Integer.BYTES))
                .getInt();
        for (Wrapper wrapper : values()) {
            if ((start & wrapper.mask) == wrapper.magic) {
                return wrapper;
            }
        }
        return null;
    }

    public Bytes unwrap(Bytes stored, StreamCache cache) {
        return new UnwrappedBytes(stored, this, cache);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
