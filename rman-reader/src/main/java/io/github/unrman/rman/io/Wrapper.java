package io.github.unrman.rman.io;

import com.github.luben.zstd.ZstdInputStream;
import io.github.unrman.rman.codec.Libzstd;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The general-purpose formats in which sites store whole pieces. */
public enum Wrapper {
    GZIP(0x1F8B0800, 0xFFFFFF00),
    ZSTD(0x28B52FFD, 0xFFFFFFFF),
    XZ(0xFD377A58, 0xFFFFFFFF),
    LZ4(0x04224D18, 0xFFFFFFFF),
    BZIP2(0x425A6800, 0xFFFFFF00);

    private static final int BUFFER_BYTES = 64 << 10;
    /** Enough for {@code xz -9}. */
    private static final int XZ_MEMORY_KIB = 70 << 10;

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
        return new UnwrappedBytes(toString(), () -> Decoders.of(this, stored), cache);
    }

    /** A class of its own, so that no library is loaded until a file needs one. */
    private static final class Decoders {
        static InputStream of(Wrapper wrapper, Bytes stored) throws IOException {
            InputStream in = new BufferedInputStream(new BytesStream(stored, 0), BUFFER_BYTES);
            return switch (wrapper) {
                case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
                case ZSTD -> {
                    Libzstd.require();
                    yield new ZstdInputStream(in);
                }
                case XZ -> new XZInputStream(in, XZ_MEMORY_KIB);
                case LZ4 -> new LZ4FrameInputStream(in);
                case BZIP2 -> new BZip2CompressorInputStream(in, true);
            };
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
