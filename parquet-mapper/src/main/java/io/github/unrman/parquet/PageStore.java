package io.github.unrman.parquet;

import io.github.unrman.model.SpareChunks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Holds the large pages of a row group end to end, in arrays that are used again once it is written. */
final class PageStore {
    /** Smaller pages get arrays of their own, so that a small row group holds no large one. */
    private static final int SMALLEST = SpareChunks.BYTES / 8;

    private List<byte[]> arrays = new ArrayList<>();
    private int filled = SpareChunks.BYTES;

    /** Copies a page, and gives the copy's parts in order. */
    List<ByteBuffer> keep(ByteSink page) {
        if (page.size() < SMALLEST) {
            return List.of(ByteBuffer.wrap(page.toByteArray()));
        }
        List<ByteBuffer> parts = new ArrayList<>();
        for (int done = 0; done < page.size(); ) {
            if (filled == SpareChunks.BYTES) {
                arrays.add(SpareChunks.take());
                filled = 0;
            }
            byte[] array = arrays.get(arrays.size() - 1);
            int length = Math.min(page.size() - done, array.length - filled);
            System.arraycopy(page.array(), done, array, filled, length);
            parts.add(ByteBuffer.wrap(array, filled, length));
            filled += length;
            done += length;
        }
        return parts;
    }

    /** Ends the row group, and hands over its arrays. */
    List<byte[]> finish() {
        List<byte[]> used = arrays;
        arrays = new ArrayList<>();
        filled = SpareChunks.BYTES;
        return used;
    }
}
