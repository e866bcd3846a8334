package io.github.unrman.rman.scan;

import io.github.unrman.rman.envelope.set.Part;
import io.github.unrman.rman.version.ServedFile;
import io.github.unrman.rman.envelope.set.Version;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which part gives each wanted block of a file. A block that a newer layer may have held never comes from an older.
 *
 * @param damaged the blocks that no copy gives, and that a damaged slot may have held
 * @param lost the blocks that no copy gives, and that a missing piece or end of file may have held
 */
record Ownership(List<Claim> claims, RoaringBitmap damaged, RoaringBitmap lost) {
    static Ownership of(ServedFile file, RoaringBitmap wanted, Parts parts) {
        Ownership result = new Ownership(new ArrayList<>(), new RoaringBitmap(), new RoaringBitmap());
        RoaringBitmap remaining = wanted.clone();
        for (List<Version> layer : file.layers()) {
            RoaringBitmap open = remaining.clone();
            for (Version copy : layer) {
                for (Part part : copy.parts()) {
                    RoaringBitmap blocks = RoaringBitmap.and(open, part.blocks());
                    if (!blocks.isEmpty()) {
                        result.claims.add(new Claim(file.datafile().number(), parts.placeOf(part), blocks));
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
