package io.github.unrman.internal.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Writes a file and syncs it along the way, so that the disk works while the processors do and closing is quick. */
final class SyncingStream extends OutputStream {
    private static final int STEP = 256 << 10;
    private static final long SYNC_BYTES = 16 << 20;

    private final FileChannel channel;
    private @Nullable FutureTask<Boolean> sync;
    private long unsynced;

    SyncingStream(FileChannel channel) {
        this.channel = channel;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += channel.write(ByteBuffer.wrap(data, offset + done, Math.min(STEP, length - done)));
        }
        unsynced += length;
        if (unsynced >= SYNC_BYTES && (sync == null || sync.isDone())) {
            awaitSync();
            unsynced = 0;
            sync = new FutureTask<>(() -> {
                channel.force(false);
                return true;
            });
            new Thread(sync, "unrman-sync").start();
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            awaitSync();
            channel.force(true);
        }
    }

    /** The system reports a failed write to one sync only, so none may be dropped. */
    private void awaitSync() throws IOException {
        try {
            if (sync != null) {
                sync.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
