package io.github.unrman.rman.index;

import java.io.Serializable;
import org.roaringbitmap.RoaringBitmap;

/** Blocks of one piece that have the same tag and computed checksum, and whose numbers rise. */
public record Lane(long tag, int computedChecksum, RoaringBitmap blocks, Runs runs, LaneFacts facts)
        implements Serializable {
    public long firstSlot() {
        return runs.firstSlot(0);
    }

    public long lastSlot() {
        return runs.lastSlot(runs.size() - 1);
    }

    public long firstBlock() {
        return runs.firstBlock(0);
    }

    public long lastBlock() {
        return runs.lastBlock(runs.size() - 1);
    }

    public int count() {
        return blocks.getCardinality();
    }
}
