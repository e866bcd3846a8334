package io.github.unrman.rman.scan;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Split;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Cuts the wanted blocks of a scan into splits, in storage order, at places where a reader can start cheaply. */
final class SplitPlanner {
    /** What a split takes from a stream that runs forward is held in memory, so that the next split can go on. */
    private static final long MAX_FORWARD_BYTES = 16 << 20;

    private final StoredLanes parts;
    private final long targetBytes;
    private final List<Split> splits = new ArrayList<>();
    private List<PlannedSplit.Span> spans = new ArrayList<>();
    private List<WantedBlocks> damaged = new ArrayList<>();
    private long bytes;

    private SplitPlanner(StoredLanes parts, long targetBytes) {
        this.parts = parts;
        this.targetBytes = Math.max(1, targetBytes);
    }

    static List<Split> plan(StoredLanes parts, List<BlockRange> wanted, long targetBytes) {
        SplitPlanner planner = new SplitPlanner(parts, targetBytes);
        SortedMap<Integer, WantedBlocks> requests = new TreeMap<>();
        for (Map.Entry<Integer, RoaringBitmap> blocks : Ranges.byFile(wanted).entrySet()) {
            ServedFile file = parts.find(blocks.getKey());
            if (file != null) {
                planner.request(
                        BlockLayers.of(StoredLanes.proved(file), blocks.getValue(), parts), blocks.getKey(), requests);
            }
        }
        return planner.cut(requests.values());
    }

    private void request(BlockLayers ownership, int file, Map<Integer, WantedBlocks> requests) {
        for (WantedBlocks request : ownership.requests()) {
            requests.put(request.part(), request);
        }
        if (!ownership.damaged().isEmpty()) {
            damaged.add(new WantedBlocks(file, -1, ownership.damaged()));
        }
    }

    private List<Split> cut(Collection<WantedBlocks> requests) {
        Map<IndexedPiece, List<WantedBlocks>> byPiece = new LinkedHashMap<>();
        for (WantedBlocks request : requests) {
            IndexedPiece piece = parts.part(request.part()).piece();
            byPiece.putIfAbsent(piece, new ArrayList<>());
            Objects.requireNonNull(byPiece.get(piece)).add(request);
        }
        for (Map.Entry<IndexedPiece, List<WantedBlocks>> piece : byPiece.entrySet()) {
            cut(piece.getKey(), piece.getValue());
        }
        endSplit();
        return splits;
    }

    private void cut(IndexedPiece piece, List<WantedBlocks> requests) {
        int size = piece.format().size();
        long target = piece.stored().forwardOnly() ? Math.min(targetBytes, MAX_FORWARD_BYTES) : targetBytes;
        if (bytes >= target) {
            endSplit();
        }
        long spanStart = 0;
        long reached = -1;
        long cut = Long.MAX_VALUE;
        for (SlotRange item : SlotRange.between(requests, 0, Long.MAX_VALUE / 2, parts)) {
            for (long slot = item.firstSlot(); slot <= item.lastSlot(); ) {
                if (slot >= cut && slot > reached) {
                    spans.add(new PlannedSplit.Span(requests, spanStart, reached));
                    endSplit();
                    spanStart = slot;
                    cut = Long.MAX_VALUE;
                }
                long room = cut == Long.MAX_VALUE ? (target - bytes - 1) / size + 1 : Math.max(1, cut - slot);
                long slots = item.exact() ? Math.min(room, item.lastSlot() - slot + 1) : item.lastSlot() - slot + 1;
                bytes += size * (item.exact() ? slots : item.count());
                slot += slots;
                reached = Math.max(reached, slot - 1);
                if (bytes >= target && cut == Long.MAX_VALUE) {
                    cut = (piece.stored().nextRestart((reached + 1) * size) + size - 1) / size;
                }
            }
        }
        spans.add(new PlannedSplit.Span(requests, spanStart, reached));
    }

    private void endSplit() {
        if (!spans.isEmpty() || !damaged.isEmpty()) {
            splits.add(new PlannedSplit(bytes, List.copyOf(spans), List.copyOf(damaged)));
        }
        spans = new ArrayList<>();
        damaged = new ArrayList<>();
        bytes = 0;
    }
}
