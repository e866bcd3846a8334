package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.Lane;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.index.StoredFileHeader;
import org.roaringbitmap.RoaringBitmap;

/**
 * Blocks of a datafile that lie in one stored file.
 *
 * @param blocks their numbers in the datafile
 * @param base what to add to the numbers in the runs, which are as stored
 * @param inPlace whether this is the datafile itself, where no block was changed and any may be unused
 */
public record StoredLane(
        IndexedPiece piece,
        Runs runs,
        RoaringBitmap blocks,
        long base,
        long tag,
        int computedChecksum,
        boolean inPlace) {
    static StoredLane of(IndexedPiece piece, Lane lane, long base) {
        RoaringBitmap blocks = base == 0 ? lane.blocks() : RoaringBitmap.addOffset(lane.blocks(), base);
        return new StoredLane(piece, lane.runs(), blocks, base, lane.tag(), lane.computedChecksum(), false);
    }

    static StoredLane of(IndexedPiece piece, StoredFileHeader header) {
        Runs runs = Runs.exact(1, 1, header.slot());
        return new StoredLane(
                piece, runs, RoaringBitmap.bitmapOf(1), 0, header.tag(), header.computedChecksum(), false);
    }
}
