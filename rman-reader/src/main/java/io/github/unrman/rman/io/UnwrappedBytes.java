package io.github.unrman.rman.io;

import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The content of a wrapped file. It ends where the wrapper is damaged or cut short. */
public final class UnwrappedBytes extends DecodedBytes {
    /** Starts the content over. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final String wrapper;
    private final Opener opener;
    private volatile @Nullable String defect;

    public UnwrappedBytes(String wrapper, Opener opener, StreamCache cache) {
        super(cache);
        this.opener = opener;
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
    protected StreamCursor open(long restart) {
        return new Unwrapping();
    }

    private final class Unwrapping implements StreamCursor {
        private @Nullable InputStream in;

        @Override
        public int read(byte[] into, int offset, int length) {
            int done = 0;
            try {
                InputStream open = in == null ? opener.open() : in;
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
}
