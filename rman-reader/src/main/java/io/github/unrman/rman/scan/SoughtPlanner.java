package io.github.unrman.rman.scan;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.Split;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.index.SoughtLane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Cuts the wanted blocks of sought files into splits, so that interleaved files are read together. Their places are
 * interpolated between a few that are looked up; an error costs only time.
 */
final class SoughtPlanner {
    private static final int PORTIONS_PER_SPLIT = 16;
    private static final long BYTES_BETWEEN_ANCHORS = 128 << 20;

    /** Neighbouring splits read the same stretches as far as places are wrong, so that is kept to a part of one. */
    private static final int ERRORS_PER_SPLIT = 8;

    private record Anchor(long number, long position) {}

    private record Portion(int piece, long position, int file, long bytes, RoaringBitmap blocks)
            implements Comparable<Portion> {
        @Override
        public int compareTo(Portion other) {
            return piece != other.piece ? Integer.compare(piece, other.piece) : Long.compare(position, other.position);
        }
    }

    private final long targetBytes;
    private final IdentityHashMap<Object, Integer> pieces = new IdentityHashMap<>();
    private final List<Portion> portions = new ArrayList<>();

    private SoughtPlanner(long targetBytes) {
        this.targetBytes = targetBytes;
    }

    /** Takes the wanted blocks by file, and each file's oldest layer, which holds most of them. */
    static List<Split> plan(Map<Integer, RoaringBitmap> wanted, Map<Integer, StoredDatafile> bases, long targetBytes) {
        SoughtPlanner planner = new SoughtPlanner(Math.max(1, targetBytes));
        long scanBytes = bytes(wanted, bases);
        boolean placed = wanted.size() > 1 && scanBytes > targetBytes;
        for (Map.Entry<Integer, RoaringBitmap> file : wanted.entrySet()) {
            StoredDatafile base = Objects.requireNonNull(bases.get(file.getKey()));
            RoaringBitmap rest = file.getValue().clone();
            if (placed) {
                planner.place(base, rest);
            }
            planner.add(base.header(), rest, base, number -> 0);
        }
        return planner.splits(scanBytes);
    }

    private static long bytes(Map<Integer, RoaringBitmap> wanted, Map<Integer, StoredDatafile> bases) {
        long bytes = 0;
        for (Map.Entry<Integer, RoaringBitmap> file : wanted.entrySet()) {
            bytes += file.getValue().getLongCardinality()
                    * Objects.requireNonNull(bases.get(file.getKey())).header().blockSize();
        }
        return bytes;
    }

    /** Takes the blocks that some piece may hold out of the rest. */
    private void place(StoredDatafile base, RoaringBitmap rest) {
        for (StoredLane part : base.indexedParts()) {
            RoaringBitmap own = RoaringBitmap.and(rest, part.blocks());
            rest.andNot(own);
            add(base.header(), own, part.piece(), number -> {
                int run = part.runs().reachingBlock(number - part.base());
                return part.runs().firstSlot(run);
            });
        }
        long reach = BYTES_BETWEEN_ANCHORS / base.header().blockSize();
        for (SoughtLane lane : base.sought()) {
            RoaringBitmap own = lane.among(rest);
            rest.andNot(own);
            for (long from = own.nextValue(0); from >= 0; ) {
                RoaringBitmap near = own.selectRange(from, Math.min(from + reach, 1L << Integer.SIZE));
                long last = Integer.toUnsignedLong(near.last());
                long start = lane.positionOf(from);
                boolean few = near.getLongCardinality() <= portionBlocks(base.header());
                interpolate(lane, near, new Anchor(from, start), new Anchor(last, few ? start : lane.positionOf(last)));
                from = last == -1L >>> Integer.SIZE ? -1 : own.nextValue((int) (last + 1));
            }
        }
    }

    /** Places the blocks from one anchor to another, with more anchors where the line bends, as it does when a file ends. */
    private void interpolate(SoughtLane lane, RoaringBitmap blocks, Anchor first, Anchor last) {
        double slope = (double) (last.position - first.position) / (double) Math.max(1, last.number - first.number);
        LongUnaryOperator line = number -> first.position + (long) (slope * (double) (number - first.number));
        if ((last.position - first.position) / Byte.SIZE / 2 > targetBytes) {
            long number = (first.number + last.number + 1) / 2;
            Anchor middle = new Anchor(number, lane.positionOf(number));
            long error = Math.abs(middle.position - line.applyAsLong(number)) / Byte.SIZE;
            if (number < last.number && error > targetBytes / ERRORS_PER_SPLIT) {
                interpolate(lane, blocks.selectRange(first.number, number), first, middle);
                interpolate(lane, blocks.selectRange(number, last.number + 1), middle, last);
                return;
            }
        }
        add(lane.rule().header(), blocks, lane.map(), line);
    }

    private void add(FileHeader file, RoaringBitmap blocks, Object piece, LongUnaryOperator position) {
        pieces.putIfAbsent(piece, pieces.size());
        int order = Objects.requireNonNull(pieces.get(piece));
        long most = portionBlocks(file);
        for (PeekableIntIterator each = blocks.getIntIterator(); each.hasNext(); ) {
            long first = Integer.toUnsignedLong(each.peekNext());
            RoaringBitmap portion = new RoaringBitmap();
            long count = 0;
            for (; count < most && each.hasNext(); count++) {
                portion.add(each.next());
            }
            portion.runOptimize();
            portions.add(
                    new Portion(order, position.applyAsLong(first), file.number(), count * file.blockSize(), portion));
        }
    }

    private long portionBlocks(FileHeader file) {
        return Math.max(1, targetBytes / PORTIONS_PER_SPLIT / file.blockSize());
    }

    private List<Split> splits(long scanBytes) {
        Collections.sort(portions);
        List<Split> splits = new ArrayList<>();
        SortedMap<Integer, RoaringBitmap> blocks = new TreeMap<>();
        long bytes = 0;
        for (int i = 0; i < portions.size(); i++) {
            Portion portion = portions.get(i);
            RoaringBitmap earlier = blocks.putIfAbsent(portion.file, portion.blocks);
            if (earlier != null) {
                earlier.or(portion.blocks);
            }
            bytes += portion.bytes;
            if (bytes >= targetBytes || i == portions.size() - 1) {
                splits.add(new SoughtSplit(bytes, scanBytes, blocks));
                blocks = new TreeMap<>();
                bytes = 0;
            }
        }
        return splits;
    }
}
