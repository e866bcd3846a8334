package io.github.unrman.internal.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes a file and syncs it along the way, so that the disk works while the processors do and closing is quick. */
final class SyncingStream extends OutputStream {
    static final int SYNC_BYTES = 16 << 20;
    private static final int STEP = 256 << 10;

    private final Path file;
    private final FileChannel channel;
    private final BackgroundIo syncs = new BackgroundIo();
    private @Nullable UncachedTail tail;
    private long written;
    private long synced;

    SyncingStream(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && tail == null) {
            int step = Math.min(length - done, STEP - (int) (written % STEP));
            int count = channel.write(ByteBuffer.wrap(data, offset + done, step));
            done += count;
            written += count;
            if (written == SYNC_BYTES) {
                tail = UncachedTail.of(file, channel);
            }
            if (written - synced >= SYNC_BYTES && syncs.isIdle()) {
                synced = written;
                syncs.startAfterLatest(() -> {
                    channel.force(false);
                    return true;
                });
            }
        }
        if (tail != null) {
            tail.write(data, offset + done, length - done);
        }
    }

    @Override
    public void flush() throws IOException {
        if (tail != null) {
            tail.finish();
            tail.close();
            tail = null;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            flush();
            syncs.await();
            channel.force(true);
        } finally {
            abandon();
        }
    }

    /** Closes a file that will be deleted, with no wait for the disk. */
    void abandon() throws IOException {
        try (channel) {
            if (tail != null) {
                tail.close();
            }
        }
    }
}
