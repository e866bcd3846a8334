package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.io.RecentBytes;
import io.github.unrman.rman.envelope.set.Part;
import io.github.unrman.rman.version.ServedFile;
import io.github.unrman.rman.envelope.set.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads single blocks through a bounded cache, from the newest layer that has them and the first copy that is sound. */
final class AddressReader {
    static final String UNREADABLE = "the backup is damaged where it would be stored";

    private static final long CACHE_BYTES = 32 << 20;

    /** A loose run has to be searched, so the blocks near the wanted one are kept too. */
    private static final int NEIGHBOURS = 64;

    private final Parts parts;
    private final Pool<byte[]> buffers;
    private final RecentBytes<Part> cache = new RecentBytes<>(CACHE_BYTES);

    AddressReader(Parts parts, Pool<byte[]> buffers) {
        this.parts = parts;
        this.buffers = buffers;
    }

    @Nullable
    Block read(ServedFile file, long number) {
        if (number < 1 || number >>> Integer.SIZE != 0) {
            return null;
        }
        for (List<Version> layer : file.layers()) {
            String defect = null;
            boolean doubtful = true;
            for (int copy = 0; copy < layer.size() && doubtful; copy++) {
                Version version = layer.get(copy);
                Part part = holder(version, number);
                if (part == null) {
                    boolean lost = version.lost().contains((int) number);
                    // What the index found in one copy, another that simply lacks it cannot gainsay.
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

    private static @Nullable Part holder(Version version, long number) {
        for (Part part : version.parts()) {
            if (part.blocks().contains((int) number)) {
                return part;
            }
        }
        return null;
    }

    private @Nullable Block read(ServedFile file, Part part, long number) {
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
        List<Claim> claim = List.of(new Claim(file.datafile().number(), parts.placeOf(part), near));
        Collected collected = new Collected();
        byte[] buffer = buffers.take();
        new ItemReader(part.piece(), parts, buffer, collected)
                .read(Item.between(claim, runs.firstSlot(run), runs.lastSlot(run), parts));
        buffers.give(buffer);
        Block wanted = null;
        for (Collected.Found found : collected.found()) {
            Block block = found.block();
            if (block != null) {
                cache.put(part, found.number(), block.data());
                wanted = found.number() == number ? block : wanted;
            } else if (found.number() == number) {
                throw new DamagedBlock(found.defect());
            }
        }
        return wanted;
    }
}
