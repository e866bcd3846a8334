package io.github.unrman.rman.index;

import io.github.unrman.block.source.Spool;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.JoinedBytes;
import io.github.unrman.rman.io.StreamCursor;
import org.jspecify.annotations.Nullable;

/** A compressed piece, read from its copy in a {@link Spool}. It is decoded into that as far as reads have gone. */
final class SpooledBytes implements Bytes {
    private static final int STEP_BYTES = 256 << 10;

    private final JoinedBytes decoded;
    private final StreamBytes stream;
    private final Spool.Copy copy;
    private final long size;
    private @Nullable StreamCursor cursor;
    private byte[] step = {};
    private volatile boolean failed;

    /** The copy is either empty or whole. */
    SpooledBytes(JoinedBytes decoded, StreamBytes stream, Spool.Copy copy) {
        this.decoded = decoded;
        this.stream = stream;
        this.copy = copy;
        size = decoded.length() + stream.length();
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) {
        int count = (int) Math.max(0, Math.min(length, size - position));
        if (count > 0 && copy.size() < position + count) {
            fillTo(position + count);
        }
        if (count > 0 && !failed) {
            try {
                copy.read(position, into, offset, count);
                return count;
            } catch (Refusal e) {
                // An interrupt closes the copy for good, but later jobs must still be served.
                failed = true;
            }
        }
        return decoded.read(position, into, offset, length);
    }

    @Override
    public boolean forwardOnly() {
        return failed && decoded.forwardOnly();
    }

    private synchronized void fillTo(long end) {
        try {
            while (!failed && copy.size() < end) {
                long before = copy.size();
                int count;
                if (cursor == null) {
                    cursor = stream.open(0);
                    step = new byte[STEP_BYTES];
                }
                if (before < decoded.length()) {
                    count = decoded.read(before, step, 0, (int) Math.min(STEP_BYTES, decoded.length() - before));
                } else {
                    count = cursor.read(step, 0, STEP_BYTES);
                }
                copy.append(step, 0, count);
                failed = copy.size() == before;
            }
        } catch (RuntimeException | Error e) {
            // The cursor may have passed bytes that the copy lacks.
            failed = true;
            throw e;
        }
        if (cursor != null && (failed || copy.size() == size)) {
            cursor.close();
            cursor = null;
        }
    }
}
