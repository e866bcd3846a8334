package io.github.unrman.rman.index;

import io.github.unrman.rman.io.DecodedBytes;
import io.github.unrman.rman.io.StreamCache;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The first pages of each file in a stream without restart points, kept while it is indexed. The files share the room
 * equally, so the small ones are whole, and reading them does not mean decoding the large ones before them again.
 */
final class FileStarts {
    private static final int MAX_PAGES = (32 << 20) / DecodedBytes.PAGE_BYTES;

    private record Page(long position, byte[] bytes) {}

    private final Map<Integer, List<Page>> files = new HashMap<>();
    private List<Page> longest = new ArrayList<>();
    private int pages;
    private long length;

    /** Takes the stream's next page, by whose end so many files had been closed. */
    void add(byte[] page, int count, int closed) {
        List<Page> own = files.computeIfAbsent(closed, none -> new ArrayList<>());
        if (pages == MAX_PAGES && longest.size() > own.size() + 1) {
            longest.remove(longest.size() - 1);
            pages--;
        }
        if (pages < MAX_PAGES) {
            own.add(new Page(length, Arrays.copyOf(page, count)));
            pages++;
            for (List<Page> file : files.values()) {
                longest = file.size() > longest.size() ? file : longest;
            }
        }
        length += count;
    }

    /** How much of the stream it was shown. */
    long length() {
        return length;
    }

    void keepIn(StreamCache cache, Object stream) {
        for (List<Page> file : files.values()) {
            for (Page page : file) {
                cache.keep(stream, page.position, page.bytes);
            }
        }
    }
}
