package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.scan.Ranges;
import io.github.unrman.rman.scan.ServedBlocks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads whole datafiles on all threads, and keeps track of which blocks were sound. */
final class FullScan implements BlockVisitor {
    private static final long SPLIT_BYTES = 64 << 20;

    /** Takes each sound block, from any thread. */
    interface Reader {
        void block(long number, Block block);
    }

    private final ServedBlocks served;
    private final int threads;
    private final Reader reader;
    private final Map<Integer, RoaringBitmap> sound = new HashMap<>();
    private final SortedMap<Integer, Map<String, RoaringBitmap>> damaged = new TreeMap<>();

    FullScan(ServedBlocks blocks, int threads, Reader reader) {
        served = blocks;
        this.threads = threads;
        this.reader = reader;
    }

    static FullScan run(
            ServedBlocks blocks,
            List<Datafile> files,
            int threads,
            Reader reader,
            @Nullable Consumer<Consumer<BlockVisitor>> beside) {
        FullScan scan = new FullScan(blocks, threads, reader);
        List<BlockRange> wanted = new ArrayList<>();
        files.forEach(file -> wanted.addAll(Ranges.of(file.number(), scan.readable(file))));
        scan.read(wanted, SPLIT_BYTES, beside);
        return scan;
    }

    /** A file's blocks but for those that the index knows to be unreadable, which it counts as damaged. */
    RoaringBitmap readable(Datafile file) {
        RoaringBitmap readable = RoaringBitmap.bitmapOfRange(1, file.header().blocks() + 1);
        served.unreadable(file).forEach((defect, unreadable) -> {
            blocksWith(file, defect).or(unreadable);
            readable.andNot(unreadable);
        });
        return readable;
    }

    void read(List<BlockRange> wanted, long splitBytes, @Nullable Consumer<Consumer<BlockVisitor>> beside) {
        OrderedWork.map(served.splits(wanted, Math.min(splitBytes, SPLIT_BYTES)), threads, split -> {
            if (beside == null) {
                served.scan(split, this);
            } else {
                beside.accept(other -> served.scan(split, and(other)));
            }
            compact();
            return split;
        });
    }

    @Override
    public void block(Datafile file, long number, Block block) {
        reader.block(number, block);
        synchronized (this) {
            soundBlocks(file).add((int) number);
        }
    }

    @Override
    public synchronized void damaged(Datafile file, long number, String defect) {
        blocksWith(file, defect).add((int) number);
    }

    private BlockVisitor and(BlockVisitor other) {
        return new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                FullScan.this.block(file, number, block);
                other.block(file, number, block);
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                FullScan.this.damaged(file, number, defect);
                other.damaged(file, number, defect);
            }
        };
    }

    synchronized RoaringBitmap soundBlocks(Datafile file) {
        return sound.computeIfAbsent(file.number(), unused -> new RoaringBitmap());
    }

    synchronized Verification verification() {
        List<Verification.Damaged> all = new ArrayList<>();
        damaged.forEach((file, defects) -> defects.forEach((defect, blocks) ->
                Ranges.of(file, blocks).forEach(range -> all.add(new Verification.Damaged(range, defect)))));
        all.sort(Comparator.comparingInt(
                        (Verification.Damaged each) -> each.blocks().file())
                .thenComparingLong(each -> each.blocks().first()));
        return new Verification(
                sound.values().stream()
                        .mapToLong(RoaringBitmap::getLongCardinality)
                        .sum(),
                all);
    }

    private synchronized void compact() {
        sound.values().forEach(RoaringBitmap::runOptimize);
    }

    private synchronized RoaringBitmap blocksWith(Datafile file, String defect) {
        return damaged.computeIfAbsent(file.number(), unused -> new HashMap<>())
                .computeIfAbsent(defect, unused -> new RoaringBitmap());
    }
}
