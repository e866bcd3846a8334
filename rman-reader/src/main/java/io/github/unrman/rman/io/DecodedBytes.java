package io.github.unrman.rman.io;

import java.util.Arrays;

/** Reads by position from a stream that can only be decoded forward from its restart points. */
public abstract class DecodedBytes implements Bytes {
    public static final int PAGE_BYTES = 64 << 10;

    /** Readers by address tend to come back for what lies shortly before, so those pages are kept in passing. */
    private static final int KEPT_IN_PASSING = 16 << 20;

    /** A gap this short is decoded rather than jumped: the scan that follows reads of segment headers will want it. */
    private static final int BRIDGED = 4 << 20;

    private final StreamCache cache;

    protected DecodedBytes(StreamCache cache) {
        this.cache = cache;
    }

    /** The last restart point that is not after the position. */
    protected abstract long restartBefore(long position);

    protected abstract StreamCursor open(long restart);

    /** The object under which its pages are cached. */
    protected Object name() {
        return this;
    }

    @Override
    public final int read(long position, byte[] into, int offset, int length) {
        return PagedBytes.read(PAGE_BYTES, this::page, position, into, offset, length);
    }

    private byte[] page(long start) {
        byte[] cached = cache.page(name(), start);
        if (cached != null || !forwardOnly()) {
            return cached != null ? cached : decode(start);
        }
        // A second thread would find the cursor taken, and start the stream over.
        synchronized (this) {
            cached = cache.page(name(), start);
            return cached != null ? cached : decode(start);
        }
    }

    private byte[] decode(long start) {
        long restart = restartBefore(start);
        StreamCache.Parked parked = cache.take(this, Math.min(restart, start - BRIDGED), restart, start);
        StreamCursor cursor = parked == null ? open(restart) : parked.cursor();
        long position = parked == null ? restart : parked.position();
        byte[] page = new byte[PAGE_BYTES];
        while (true) {
            int wanted = PAGE_BYTES - (int) (position % PAGE_BYTES);
            int count = cursor.read(page, 0, wanted);
            boolean kept = wanted == PAGE_BYTES && start - position <= KEPT_IN_PASSING;
            if (kept) {
                page = count == wanted ? page : Arrays.copyOf(page, count);
                cache.keep(name(), position, page);
            }
            if (position == start || count < wanted) {
                cache.park(new StreamCache.Parked(this, position + count, cursor, Thread.currentThread()));
                return position == start ? page : new byte[0];
            }
            position += count;
            page = kept ? new byte[PAGE_BYTES] : page;
        }
    }
}
