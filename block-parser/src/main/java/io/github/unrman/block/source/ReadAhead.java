package io.github.unrman.block.source;

import io.github.unrman.model.Source;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Serves one thread's small forward reads of a source from large ones. The system fills a native buffer in any case,
 * and what is taken from that in small parts is still in the processor's nearest cache when it is used.
 */
public final class ReadAhead implements Source, AutoCloseable {
    private static final int BYTES = 1 << 20;

    /** Native memory is freed only by a collection, so the buffers are used again. */
    private static final Queue<ByteBuffer> IDLE = new ConcurrentLinkedQueue<>();

    private final Source source;
    private final ByteBuffer buffer;
    private long start;
    private long limit;

    public ReadAhead(Source source) {
        this.source = source;
        buffer = Objects.requireNonNullElseGet(IDLE.poll(), () -> ByteBuffer.allocateDirect(BYTES))
                .limit(0);
    }

    /** Says how far the reads that follow are likely to go. */
    public ReadAhead upTo(long position) {
        limit = Math.min(position, source.size());
        return this;
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public long size() {
        return source.size();
    }

    @Override
    public String identity() {
        return source.identity();
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        if (position < start || position + length > start + buffer.limit()) {
            int ahead = (int) Math.min(BYTES, Math.max(0, limit - position));
            if (ahead <= length) {
                source.read(position, into, offset, length);
                return;
            }
            start = position;
            source.read(position, buffer.clear().limit(ahead));
        }
        buffer.get((int) (position - start), into, offset, length);
    }

    @Override
    public void close() {
        IDLE.add(buffer);
    }
}
