package io.github.unrman.rman.io;

import com.github.luben.zstd.ZstdInputStream;
import io.github.unrman.model.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The content of a wrapped file. It ends where the wrapper is damaged or cut short. */
final class UnwrappedBytes extends DecodedBytes {
    private static final int BUFFER_BYTES = 64 << 10;

    /** Enough for {@code xz -9}. */
    private static final int XZ_MEMORY_KIB = 70 << 10;

    private final Bytes stored;
    private final Wrapper wrapper;
    private volatile @Nullable String defect;

    UnwrappedBytes(Bytes stored, Wrapper wrapper, StreamCache cache) {
        super(cache);
        this.stored = stored;
        this.wrapper = wrapper;
    }

    @Override
    public boolean forwardOnly() {
        return true;
    }

    @Override
    public @Nullable String defect() {
        return defect;
    }

    @Override
    protected long restartBefore(long position) {
        return 0;
    }

    @Override
    protected Cursor open(long restart) {
        return new Unwrapping();
    }

    private InputStream stream() throws IOException {
        InputStream in = new BufferedInputStream(new StoredStream(), BUFFER_BYTES);
        return switch (wrapper) {
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStream(in);
            case XZ -> new XZInputStream(in, XZ_MEMORY_KIB);
            case LZ4 -> new LZ4FrameInputStream(in);
        };
    }

    private final class Unwrapping implements Cursor {
        private @Nullable InputStream in;

        @Override
        public int read(byte[] into, int offset, int length) {
            int done = 0;
            try {
                InputStream open = in == null ? stream() : in;
                in = open;
                for (int count = 0; count >= 0 && done < length; done += Math.max(count, 0)) {
                    count = open.read(into, offset + done, length - done);
                }
            } catch (Refusal readFailure) {
                throw readFailure;
            } catch (IOException | RuntimeException e) {
                defect = "its " + wrapper + " wrapper is damaged or cut short (" + e.getMessage() + ")";
                close();
            }
            return done;
        }

        @Override
        public void close() {
            InputStream open = in;
            in = InputStream.nullInputStream();
            try {
                if (open != null) {
                    open.close();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final class StoredStream extends InputStream {
        private long position;

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int count = stored.read(position, into, offset, length);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        /** GZIPInputStream looks for a further member only if this is positive. */
        @Override
        public int available() {
            return stored.copy(position, 1).length;
        }
    }
}
