package io.github.unrman.internal.batch;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.batch.BatchTarget.Ready;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Decides which tables share a pass, as they are planned in storage order. It goes by their plans alone. */
final class Passes {
    /** Planning this many compact tables, of up to 4 MB each, leaves what it decompressed within the source's cache. */
    static final int PLANNED_AT_ONCE = 8;

    /** A table this large has a pass of its own, in which others' extents do not cut its row groups short. */
    private static final long LARGE_BYTES = 1L << 30;

    /** Reading the headers of tables that span so few blocks decompresses most of their rows too. */
    private static final long COMPACT_BLOCKS = 512;

    private static final long CACHED_BYTES = 12 << 20;

    private final Consumer<List<Ready>> pass;
    private final List<Ready> compact = new ArrayList<>();
    private final List<Ready> scattered = new ArrayList<>();
    private long compactBytes;

    Passes(Consumer<List<Ready>> pass) {
        this.pass = pass;
    }

    void add(Ready table) {
        TableScan scan = table.plan().scan();
        if (scan.bytes() >= LARGE_BYTES) {
            pass.accept(List.of(table));
        } else if (span(scan.ranges()) <= COMPACT_BLOCKS) {
            compact.add(table);
            compactBytes += scan.bytes();
        } else {
            scattered.add(table);
        }
    }

    /** Reads the compact tables while their blocks are cached. The next ones lie further on, so none is read twice. */
    void endStep() {
        if (compactBytes >= CACHED_BYTES) {
            pass.accept(List.copyOf(compact));
            compact.clear();
            compactBytes = 0;
        }
    }

    void finish() {
        scattered.addAll(compact);
        pass.accept(scattered);
    }

    static <E> List<List<E>> slices(List<E> all, int size) {
        List<List<E>> slices = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            slices.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return slices;
    }

    /** The blocks of sorted ranges, with the gaps between those of one file. */
    private static long span(List<BlockRange> ranges) {
        long blocks = 0;
        BlockRange last = null;
        for (BlockRange range : ranges) {
            blocks += last != null && last.file() == range.file() ? range.end() - last.end() : range.count();
            last = range;
        }
        return blocks;
    }
}
