package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.io.Recent;
import io.github.unrman.rman.version.ServedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads single blocks through a bounded cache, from the newest layer that has them and the first copy that is sound. */
final class AddressReader {
    static final String UNREADABLE = "the backup is damaged where it would be stored";

    private static final long CACHE_BYTES = 32 << 20;

    /** A loose run has to be searched, so the blocks near the wanted one are kept too. */
    private static final int NEIGHBOURS = 64;

    private final StoredLanes parts;
    private final Pool<byte[]> buffers;
    private final Recent<byte[]> cache = new Recent<>(CACHE_BYTES);

    AddressReader(StoredLanes parts, Pool<byte[]> buffers) {
        this.parts = parts;
        this.buffers = buffers;
    }

    @Nullable
    Block read(ServedFile file, long number) {
        if (number < 1 || number >>> Integer.SIZE != 0) {
            return null;
        }
        for (List<StoredDatafile> layer : file.layers()) {
            String defect = null;
            boolean doubtful = true;
            for (int copy = 0; copy < layer.size() && doubtful; copy++) {
                StoredDatafile version = layer.get(copy);
                StoredLane part = holder(version, number);
                if (part == null) {
                    boolean lost = version.lost().contains((int) number);
                    // If one copy holds the block damaged, it was stored, even where another copy lacks it.
                    doubtful = lost
                            || version.damaged().contains((int) number)
                            || (defect != null && !defect.equals(UNREADABLE));
                    defect = copy == 0 && doubtful && !lost ? UNREADABLE : defect;
                    continue;
                }
                try {
                    Block block = read(file, part, number);
                    if (block != null || defect == null) {
                        return block;
                    }
                } catch (DamagedBlock e) {
                    defect = defect == null ? e.getMessage() : defect;
                }
            }
            if (doubtful) {
                if (defect != null) {
                    throw new DamagedBlock(defect);
                }
                return null;
            }
        }
        return null;
    }

    private static @Nullable StoredLane holder(StoredDatafile version, long number) {
        for (StoredLane part : version.parts()) {
            if (part.blocks().contains((int) number)) {
                return part;
            }
        }
        return null;
    }

    private @Nullable Block read(ServedFile file, StoredLane part, long number) {
        boolean bigEndian = part.piece().format().bigEndian();
        byte[] cached = cache.get(part, number);
        if (cached != null) {
            return Block.of(cached, bigEndian);
        }
        Runs runs = part.runs();
        int run = runs.reachingBlock(number - part.base());
        int reach = runs.isExact(run) ? 0 : NEIGHBOURS;
        RoaringBitmap near = RoaringBitmap.bitmapOfRange(
                Math.max(1, number - reach), Math.min(number + reach + 1, 1L << Integer.SIZE));
        near.and(part.blocks());
        List<WantedBlocks> request = List.of(new WantedBlocks(file.datafile().number(), parts.placeOf(part), near));
        CollectedBlocks collected = new CollectedBlocks();
        byte[] buffer = buffers.take();
        new SlotReader(part.piece(), parts, buffer, collected)
                .read(SlotRange.between(request, runs.firstSlot(run), runs.lastSlot(run), parts));
        buffers.give(buffer);
        Block wanted = null;
        for (CollectedBlocks.Found found : collected.found()) {
            Block block = found.block();
            if (block != null) {
                cache.put(part, found.number(), block.data(), block.size());
                wanted = found.number() == number ? block : wanted;
            } else if (found.number() == number) {
                throw new DamagedBlock(found.defect());
            }
        }
        return wanted;
    }
}
