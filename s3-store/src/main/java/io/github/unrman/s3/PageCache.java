package io.github.unrman.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Turns many small reads into few large requests. A read by itself fetches what lies around it. The longer reads have gone
 * forward through an object, the further ahead of them it is fetched, in several requests at once.
 */
final class PageCache {
    private static final int PAGE_BYTES = 256 << 10;

    /** A megabyte takes about as long to arrive as a request takes to start. */
    private static final int PAGES_AROUND = 4;

    private static final int PAGES_PER_REQUEST = 64;
    /** More than a worker's usual share of a scan, so that the next worker finds its start at hand. */
    private static final int MAX_PAGES_AHEAD = 128;

    /** A scan steps over the blocks of files that are interleaved with its own. */
    private static final int PAGES_STEPPED_OVER = 8;

    private record Key(StoredObject object, long number) {}

    private static final class Page {
        final Key key;
        final CompletableFuture<byte[]> bytes = new CompletableFuture<>();
        /** How many pages had been read in a row when this one was, or 0 if it was not. */
        int streak;
        /** The streak of the read that it was fetched ahead of. Whoever reads it goes on with that scan. */
        int expectedAfter;

        int readers;

        Page(Key key) {
            this.key = key;
        }

        long start() {
            return key.number * PAGE_BYTES;
        }

        int length() {
            return (int) Math.min(PAGE_BYTES, key.object.size() - start());
        }
    }

    private final Requests requests;
    private final Executor threads;
    /** The oldest goes first, read or not, so that a scan's read pages do not push out those that it has yet to read. */
    private final Map<Key, Page> pages = new LinkedHashMap<>();
    /** Pages live long enough for the garbage collector to copy each, so their arrays are used again. */
    private final Deque<byte[]> spare = new ArrayDeque<>();

    private final long capacity;
    private final long maxAhead;

    PageCache(Requests requests, Executor threads, long maxBytes) {
        this.requests = requests;
        this.threads = threads;
        int cores = Runtime.getRuntime().availableProcessors();
        long fitting = maxBytes / PAGE_BYTES;
        capacity = Math.min(fitting, 2L * MAX_PAGES_AHEAD * cores);
        maxAhead = Math.min(MAX_PAGES_AHEAD, capacity / (2L * cores));
    }

    /** Copies as much as is wanted of the page that holds a position, and tells how much. */
    int copy(StoredObject object, long position, ByteBuffer into) {
        Page page = touch(new Key(object, position / PAGE_BYTES));
        try {
            int start = (int) (position % PAGE_BYTES);
            int count = Math.min(into.remaining(), page.length() - start);
            into.put(Futures.await(page.bytes), start, count);
            return count;
        } finally {
            release(page);
        }
    }

    private synchronized void release(Page page) {
        page.readers--;
    }

    private synchronized byte[] newArray(int length) {
        return length == PAGE_BYTES && !spare.isEmpty() ? spare.pop() : new byte[length];
    }

    private synchronized Page touch(Key key) {
        Page page = pages.get(key);
        boolean missed = page == null;
        if (page == null) {
            page = add(key.object, key.number);
        }
        page.readers++;
        if (page.streak == 0) {
            page.streak = Math.max(streakBefore(key), page.expectedAfter) + 1;
            long ahead = page.streak < PAGES_AROUND ? 0 : Math.min(maxAhead, 2L * page.streak);
            if (missed) {
                fetchAround(page, ahead);
            }
            fetchAhead(page, ahead);
        }
        while (pages.size() > capacity) {
            Page oldest = pages.values().iterator().next();
            pages.remove(oldest.key);
            if (oldest.readers == 0 && oldest.bytes.isDone() && oldest.length() == PAGE_BYTES) {
                spare.push(oldest.bytes.join());
            }
        }
        return page;
    }

    private int streakBefore(Key key) {
        for (int back = 1; back <= PAGES_STEPPED_OVER; back++) {
            Page before = pages.get(new Key(key.object, key.number - back));
            if (before != null && before.streak > 0) {
                return before.streak;
            }
        }
        return 0;
    }

    /** Of most files only the header is wanted, so the first page comes alone. */
    private void fetchAround(Page page, long ahead) {
        Key key = page.key;
        List<Page> run = new ArrayList<>(List.of(page));
        long first = key.number - key.number % PAGES_AROUND;
        for (long n = key.number - 1; ahead == 0 && n >= first && isWanted(key.object, n); n--) {
            run.add(0, add(key.object, n));
        }
        long end =
                key.number == 0 ? 1 : Math.max(first + PAGES_AROUND, key.number + Math.min(ahead, PAGES_PER_REQUEST));
        for (long n = key.number + 1; n < end && isWanted(key.object, n); n++) {
            run.add(add(key.object, n));
        }
        fetch(run);
    }

    private void fetchAhead(Page page, long ahead) {
        Key key = page.key;
        for (long n = key.number + 1; n <= key.number + ahead; n++) {
            List<Page> run = new ArrayList<>();
            while (run.size() < Math.min(ahead, PAGES_PER_REQUEST) && isWanted(key.object, n + run.size())) {
                run.add(add(key.object, n + run.size()));
            }
            if (!run.isEmpty()) {
                run.forEach(later -> later.expectedAfter = page.streak);
                fetch(run);
            }
        }
    }

    private boolean isWanted(StoredObject object, long number) {
        return number * PAGE_BYTES < object.size() && !pages.containsKey(new Key(object, number));
    }

    private Page add(StoredObject object, long number) {
        Page page = new Page(new Key(object, number));
        pages.put(page.key, page);
        return page;
    }

    private void fetch(List<Page> run) {
        Page first = run.get(0);
        long length = run.stream().mapToLong(Page::length).sum();
        Runnable request = () -> requests.read(first.key.object, first.start(), length, in -> fill(run, in));
        orFail(run, () -> threads.execute(() -> orFail(run, request)));
    }

    /** Readers would wait for ever on pages whose request failed, or got no thread. */
    private void orFail(List<Page> run, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            fail(run, e);
        }
    }

    private void fill(List<Page> run, InputStream in) throws IOException {
        for (Page page : run) {
            byte[] bytes = newArray(page.length());
            if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                throw new EOFException();
            }
            page.bytes.complete(bytes);
        }
    }

    /** Only those who wait now hear of it. A later read tries again. */
    private synchronized void fail(List<Page> run, Throwable failure) {
        for (Page page : run) {
            if (page.bytes.completeExceptionally(failure)) {
                pages.remove(page.key, page);
            }
        }
    }
}
