package io.github.unrman.rman.io;

import java.util.function.LongFunction;

/** Serves small reads from few and large ones. */
public record PagedBytes(Bytes stored, int pageBytes, Recent<byte[]> pages) implements Bytes {

    @Override
    public int read(long position, byte[] into, int offset, int length) {
        return read(pageBytes, this::page, position, into, offset, length);
    }

    /** Reads from pages that are given by their starts. Only the last may be short. */
    static int read(int pageBytes, LongFunction<byte[]> pages, long position, byte[] into, int offset, int length) {
        int done = 0;
        while (done < length) {
            int inPage = (int) ((position + done) % pageBytes);
            byte[] page = pages.apply(position + done - inPage);
            int count = Math.min(length - done, page.length - inPage);
            if (count <= 0) {
                break;
            }
            System.arraycopy(page, inPage, into, offset + done, count);
            done += count;
        }
        return done;
    }

    private byte[] page(long start) {
        byte[] page = pages.get(this, start);
        if (page == null) {
            page = stored.copy(start, pageBytes);
            pages.put(this, start, page, page.length);
        }
        return page;
    }
}
