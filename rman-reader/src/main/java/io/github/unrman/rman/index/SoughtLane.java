package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.LaneRule;
import org.roaringbitmap.RoaringBitmap;

/**
 * The blocks of a datafile that one sought piece may hold: those that the set's other pieces leave room for.
 *
 * @param holdsHeader whether the file's header is read from this piece
 */
public record SoughtLane(PieceMap map, LaneRule rule, long firstBlock, long lastBlock, boolean holdsHeader) {

    /** Those of some blocks that it may hold. */
    public RoaringBitmap among(RoaringBitmap blocks) {
        RoaringBitmap own =
                firstBlock > lastBlock ? new RoaringBitmap() : blocks.selectRange(firstBlock, lastBlock + 1);
        if (holdsHeader && blocks.contains(1)) {
            own.add(1);
        }
        return own;
    }

    /** Where in the piece its first block from a number on lies, in bits. It does not depend on what was seen before. */
    public long positionOf(long number) {
        long from = Math.max(number, firstBlock);
        LaneWalk walk = new LaneWalk(this, RoaringBitmap.bitmapOfRange(from, Math.max(from, lastBlock + 1)), null);
        while (walk.position() != Stretch.END && !walk.hasBlockHere()) {
            walk.step((found, block) -> true);
        }
        return Math.min(walk.position(), map.reader().limit());
    }
}
