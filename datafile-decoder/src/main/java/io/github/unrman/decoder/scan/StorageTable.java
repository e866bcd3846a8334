package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.object.Elements;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.RowId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The storage table of a nested table, read once and under every check. Its elements stay in memory if they fit. If not,
 * only which blocks hold which collections is kept, and those blocks are read again for each row. It is safe for many threads.
 */
final class StorageTable {
    private final ColumnPlan columns;
    private final RowScan rows;
    private final long mostBytes;
    private final boolean exact;
    private @Nullable Elements all;

    /** The data object and the address of each block that has elements. */
    private long[] blocks = new long[16];

    private int blockCount;
    /** The hash of a set id, above the place of a block with some of its elements. */
    private long[] index = new long[16];

    private int indexed;

    StorageTable(ColumnPlan columns, RowScan rows, SegmentSource source, long mostBytes) {
        this.columns = columns;
        this.rows = rows;
        this.mostBytes = mostBytes;
        all = none();
        String name = columns.table().name().toString();
        ScanCounts counts;
        try {
            counts = rows.run(source.blocks(), List.of(columns.cells(source, rows, this::add)), block -> {});
        } catch (Refusal e) {
            throw e.about(name);
        }
        ScanReport report = new TableScan(columns, rows).conclude(List.of(counts));
        if (!report.losses().isEmpty()) {
            // Nothing tells whose the lost elements were, and a collection is never shortened.
            throw Refusal.of(Reason.DAMAGED, report.losses().get(0)).about(name);
        }
        exact = report.exact();
        if (all == null) {
            Arrays.sort(index, 0, indexed);
        } else {
            all.sort(exact);
        }
    }

    /** For one thread. */
    Elements.Finder finder(SegmentSource source) {
        Elements whole = all;
        return whole != null ? setId -> whole : new Rereader(source);
    }

    private Elements none() {
        return new Elements(columns.stored().get(0), columns.stored().get(1));
    }

    private void add(Cells cells) {
        if (all != null) {
            all.add(cells);
            all = all.bytes() > mostBytes ? null : all;
        }
        long[] setIds = cells.column(columns.stored().get(0).position());
        for (int row = 0; row < cells.rows(); row++) {
            long block = pair(cells.dataObjectIds()[row], RowId.rdba(cells.addresses()[row]));
            if (blockCount == 0 || blocks[blockCount - 1] != block) {
                blocks = withRoom(blocks, blockCount);
                blocks[blockCount++] = block;
            }
            long entry = pair(hash(Elements.setId(cells, setIds[row])), blockCount - 1);
            if (indexed == 0 || index[indexed - 1] != entry) {
                index = withRoom(index, indexed);
                index[indexed++] = entry;
            }
        }
    }

    private long[] withRoom(long[] array, int used) {
        if (used < array.length) {
            return array;
        }
        requireRoom((long) used * Long.BYTES, "the list of its collections");
        return Arrays.copyOf(array, (int) Math.min(used * 3L / 2, Integer.MAX_VALUE - 8));
    }

    private void requireRoom(long bytes, String what) {
        if (bytes > mostBytes) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    what + " needs more than " + (mostBytes >> 20) + " MB",
                    Remedy.other("Give Java a larger heap"));
        }
    }

    /** Set ids differ in a counter of a few bytes, which a buffer's own hash would spread badly. */
    private static int hash(ByteBuffer setId) {
        return (int) RowDigest.mix(
                RowDigest.mix(0, setId.getLong(setId.position())), setId.getLong(setId.position() + Long.BYTES));
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    /** Neighbouring rows mostly have their elements in the same blocks, so it keeps those that it read last. */
    private final class Rereader implements Elements.Finder {
        private final SegmentSource source;
        private final RowScanner scanner;
        private Set<Integer> held = Set.of();
        private Elements elements = none();

        Rereader(SegmentSource source) {
            this.source = source;
            RowRequest request = columns.cells(source, rows, cells -> {
                elements.add(cells);
                requireRoom(elements.bytes(), "one collection");
            });
            scanner = new RowScanner(rows, source.blocks(), List.of(request), null);
            elements.sort(exact);
        }

        @Override
        public Elements holding(ByteBuffer setId) {
            int hash = hash(setId);
            int found = Arrays.binarySearch(index, 0, indexed, pair(hash, 0));
            int at = found < 0 ? ~found : found;
            Set<Integer> wanted = new HashSet<>();
            for (; at < indexed && index[at] >> Integer.SIZE == hash; at++) {
                wanted.add((int) index[at]);
            }
            if (!held.containsAll(wanted)) {
                held = Set.of();
                elements = none();
                wanted.stream().sorted().forEach(place -> read(blocks[place]));
                scanner.finish();
                elements.sort(exact);
                held = wanted;
            }
            return elements;
        }

        private void read(long block) {
            int rdba = (int) block;
            Tablespace tablespace = rows.parts().stream()
                    .map(part -> part.map().segment())
                    .filter(segment -> segment.dataObjectId() == block >> Integer.SIZE)
                    .findFirst()
                    .orElseThrow()
                    .tablespace();
            Datafile file = tablespace.fileOf(rdba);
            Block bytes = tablespace.parse(source.blocks(), rdba, "a block of a nested table", same -> same);
            scanner.block(file, file.header().blockNumber(rdba), bytes);
        }
    }
}
