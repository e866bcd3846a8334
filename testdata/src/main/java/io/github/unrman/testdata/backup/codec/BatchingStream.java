package io.github.unrman.testdata.backup.codec;

import java.io.IOException;
import java.io.OutputStream;

/** Gathers bytes into batches of one size; the last may be shorter. Closing it closes its target. */
public abstract class BatchingStream extends OutputStream {
    private final OutputStream target;
    private final byte[] batch;
    private int filled;
    private boolean closed;

    protected BatchingStream(OutputStream target, int batchBytes) {
        this.target = target;
        batch = new byte[batchBytes];
    }

    protected abstract void writeBatch(byte[] bytes, int length) throws IOException;

    /** Runs after the last batch. */
    protected void finish() throws IOException {}

    @Override
    public final void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public final void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int step = Math.min(length - done, batch.length - filled);
            System.arraycopy(bytes, offset + done, batch, filled, step);
            done += step;
            filled += step;
            if (filled == batch.length) {
                filled = 0;
                writeBatch(batch, batch.length);
            }
        }
    }

    @Override
    public final void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (target) {
            if (filled > 0) {
                writeBatch(batch, filled);
            }
            finish();
        }
    }
}
