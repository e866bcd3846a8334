package io.github.unrman.rman.io;

import io.github.unrman.block.source.Spool;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all decoded streams share, within fixed bounds: recent pages, and cursors that can go on where they stopped. */
public final class StreamCache {
    private static final long PAGE_BUDGET = 48 << 20;
    private static final int MAX_PARKED = 12;

    record Parked(DecodedBytes stream, long position, StreamCursor cursor, Thread by) {}

    private final Recent<byte[]> pages = new Recent<>(PAGE_BUDGET);
    private final List<Parked> parked = new ArrayList<>();
    private final IdentityHashMap<Object, Spool.Copy> whole = new IdentityHashMap<>();
    private volatile Spool spool = Spool.NONE;

    /** Where the pieces that are opened from now on may be copied to. */
    public void spoolTo(Spool newSpool) {
        spool = newSpool;
    }

    public Spool spool() {
        return spool;
    }

    /** Takes all of a piece with its stream decoded, under what names that stream. */
    public synchronized void keepWhole(Object stream, Spool.Copy piece) {
        whole.put(stream, piece);
    }

    public synchronized Spool.@Nullable Copy whole(Object stream) {
        return whole.get(stream);
    }

    byte @Nullable [] page(Object stream, long position) {
        return pages.get(stream, position);
    }

    /** Takes a page as {@link DecodedBytes} cuts them, under what names its stream. */
    public void keep(Object stream, long position, byte[] page) {
        pages.put(stream, position, page, page.length);
    }

    /**
     * Hands over the stream's furthest cursor between two positions. One from before the restart point will do only if
     * no other thread is at work on what lies between.
     */
    synchronized @Nullable Parked take(DecodedBytes stream, long from, long restart, long to) {
        Parked best = null;
        for (Parked candidate : parked) {
            if (candidate.stream == stream
                    && candidate.position >= from
                    && candidate.position <= to
                    && (candidate.position >= restart
                            || (candidate.by.equals(Thread.currentThread())
                                    && page(stream.name(), candidate.position) == null))) {
                best = candidate;
                from = candidate.position;
            }
        }
        parked.remove(best);
        return best;
    }

    synchronized void park(Parked cursor) {
        parked.add(cursor);
        for (int i = 0; parked.size() > MAX_PARKED && i < parked.size(); i++) {
            if (!isInUse(i)) {
                parked.remove(i).cursor.close();
                return;
            }
        }
    }

    /** Threads take turns at one compressed tar, and each would start it over if it lost its cursor in between. */
    private boolean isInUse(int index) {
        Parked cursor = parked.get(index);
        return cursor.stream.forwardOnly()
                && cursor.by.isAlive()
                && parked.subList(index + 1, parked.size()).stream().noneMatch(later -> later.by.equals(cursor.by));
    }
}
