package io.github.unrman.rman.scan;

import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which lane gives each wanted block of a file. A block that a newer layer may have held never comes from an older.
 *
 * @param damaged the blocks that no copy gives, and that a damaged slot may have held
 * @param lost the blocks that no copy gives, and that a missing piece or end of file may have held
 */
record BlockLayers(List<WantedBlocks> requests, RoaringBitmap damaged, RoaringBitmap lost) {
    static BlockLayers of(ServedFile file, RoaringBitmap wanted, StoredLanes parts) {
        BlockLayers result = new BlockLayers(new ArrayList<>(), new RoaringBitmap(), new RoaringBitmap());
        RoaringBitmap remaining = wanted.clone();
        for (List<StoredDatafile> layer : file.layers()) {
            RoaringBitmap open = remaining.clone();
            for (StoredDatafile copy : layer) {
                for (StoredLane part : copy.parts()) {
                    RoaringBitmap blocks = RoaringBitmap.and(open, part.blocks());
                    if (!blocks.isEmpty()) {
                        result.requests.add(new WantedBlocks(file.datafile().number(), parts.placeOf(part), blocks));
                        open.andNot(blocks);
                        remaining.andNot(blocks);
                    }
                }
                open.and(RoaringBitmap.or(copy.damaged(), copy.lost()));
            }
            remaining.andNot(open);
            result.lost.or(RoaringBitmap.and(open, layer.get(0).lost()));
            result.damaged.or(RoaringBitmap.andNot(open, layer.get(0).lost()));
        }
        return result;
    }
}
