package io.github.unrman.internal.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a large file past the page cache. Filling the cache would be most of the work that an export's threads
 * cannot share, and would push the backup out of it. One half of a buffer is filled while the other is written.
 */
final class UncachedTail implements Closeable {
    private static final int HALF = 4 << 20;
    private static final int ALIGNMENT = 64 << 10;

    /** An export may have hundreds of files open. Those that get no buffer go through the cache. */
    private static final Semaphore PERMITS = new Semaphore(4);

    private static final Queue<ByteBuffer> SPARE = new ConcurrentLinkedQueue<>();

    private final FileChannel cached;
    private final FileChannel direct;
    private final ByteBuffer buffer;
    private final BackgroundIo disk = new BackgroundIo();
    private ByteBuffer filling;
    private ByteBuffer other;
    private long position;
    private boolean closed;

    private UncachedTail(FileChannel cached, FileChannel direct, ByteBuffer buffer, long position) {
        this.cached = cached;
        this.direct = direct;
        this.buffer = buffer;
        this.position = position;
        filling = buffer.slice(0, HALF);
        other = buffer.slice(HALF, HALF);
    }

    /** Goes on from the end of a file of whole megabytes. Null where the host or its file system cannot. */
    static @Nullable UncachedTail of(Path file, FileChannel cached) throws IOException {
        long end = cached.position();
        if (!PERMITS.tryAcquire()) {
            return null;
        }
        FileChannel direct = null;
        try {
            direct = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS, directOption());
            // Zeros show that such writes work, and that the name still leads to our file, before any data is trusted
            // to it.
            if (direct.size() == end && direct.write(aligned(ALIGNMENT), end) > 0 && cached.size() > end) {
                ByteBuffer spare = SPARE.poll();
                return new UncachedTail(cached, direct, spare != null ? spare : aligned(2 * HALF), end);
            }
        } catch (IOException
                | UnsupportedOperationException
                | ReflectiveOperationException
                | OutOfMemoryError notHere) {
            // The cache takes the bytes, and reports a real failure.
        }
        PERMITS.release();
        if (direct != null) {
            direct.close();
        }
        cached.truncate(end);
        return null;
    }

    /** By name, since not every Java has it. */
    private static OpenOption directOption() throws ReflectiveOperationException {
        return (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                .getField("DIRECT")
                .get(null);
    }

    private static ByteBuffer aligned(int bytes) {
        return ByteBuffer.allocateDirect(bytes + ALIGNMENT)
                .alignedSlice(ALIGNMENT)
                .slice(0, bytes);
    }

    void write(byte[] data, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, filling.remaining());
            filling.put(data, offset + done, count);
            done += count;
            if (!filling.hasRemaining()) {
                ByteBuffer full = filling.flip();
                long at = position;
                disk.startAfterLatest(() -> writeHalf(full, at));
                position += HALF;
                filling = other.clear();
                other = full;
            }
        }
    }

    private boolean writeHalf(ByteBuffer half, long at) throws IOException {
        try {
            writeFully(direct, half, at);
        } catch (IOException perhapsOnlyUnaligned) {
            writeFully(cached, half.rewind(), at);
        }
        return true;
    }

    private static void writeFully(FileChannel channel, ByteBuffer bytes, long start) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes, start + bytes.position());
        }
    }

    /** Writes all that is left, and leaves the cached channel at the file's end. */
    void finish() throws IOException {
        disk.await();
        writeFully(cached, filling.duplicate().flip(), position);
        long end = position + filling.position();
        cached.truncate(end).position(end);
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            if (disk.isIdle()) {
                SPARE.add(buffer);
            }
            PERMITS.release();
            direct.close();
        }
    }
}
