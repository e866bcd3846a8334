package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LaneFacts;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.index.SoughtLane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * The blocks that one copy of a backup holds of one datafile.
 *
 * @param parts of a piece that is sought in, they have only the blocks that its survey met
 * @param sought what such pieces may hold
 * @param damaged blocks that it lacks, and that a damaged slot may have held
 * @param lost blocks that it lacks, and that a missing stretch of its files may have held
 */
public record StoredDatafile(
        FileHeader header,
        String origin,
        List<StoredLane> parts,
        List<SoughtLane> sought,
        RoaringBitmap damaged,
        RoaringBitmap lost,
        LaneFacts facts,
        Sections sections) {
    private static final int FIRST_SPACE_BLOCK = 2;
    private static final int LEAST_SPACE_BLOCKS = 2;

    /** A datafile or image copy. Without block 0, block n is in slot n - 1. */
    static StoredDatafile inPlace(IndexedPiece file, FileHeader header, int headerSlot) {
        long count = Math.min(file.index().slots() - headerSlot, (1L << Integer.SIZE) - 1);
        StoredLane all = new StoredLane(
                file, Runs.exact(1, count, headerSlot), RoaringBitmap.bitmapOfRange(1, count + 1), 0, 0, 0, true);
        RoaringBitmap lost = RoaringBitmap.bitmapOfRange(count + 1, Math.max(count, header.blocks()) + 1);
        return new StoredDatafile(
                header,
                file.name(),
                List.of(all),
                List.of(),
                new RoaringBitmap(),
                lost,
                LaneFacts.NONE,
                new Sections(false, false, Integer.MAX_VALUE, Map.of(), count));
    }

    /** Whether its own blocks show that it starts where the file does. */
    public boolean hasStartOfFile() {
        return hasHeaderArea(false) || facts.spaceBlocks() > 0;
    }

    /** The parts in pieces that were read through. */
    public List<StoredLane> indexedParts() {
        List<StoredLane> indexed = new ArrayList<>();
        for (StoredLane part : parts) {
            if (part.piece().map() == null) {
                indexed.add(part);
            }
        }
        return indexed;
    }

    /**
     * Whether a block that it is found to lack may be taken from an older backup. Sound blocks that were written to the
     * wrong place break a stream where they start, but among plain blocks they may show only far from those they replace.
     */
    public boolean provesAbsence() {
        for (SoughtLane lane : sought) {
            if (!lane.map().isCompressed()) {
                return false;
            }
        }
        return true;
    }

    public StoredDatafile indexedOnly() {
        return new StoredDatafile(header, origin, indexedParts(), List.of(), damaged, lost, facts, sections);
    }

    public long checkpoint() {
        return header.checkpoint().scn();
    }

    /**
     * Whether it has the whole header area of the file. Those blocks are formatted when the file is made, and most of
     * them never change, so a full backup has them all and an incremental does not.
     *
     * @param generously whether blocks that may have been lost count too
     */
    boolean hasHeaderArea(boolean generously) {
        long end = FIRST_SPACE_BLOCK + Math.min(header.blocks() - 1, Math.max(LEAST_SPACE_BLOCKS, facts.spaceBlocks()));
        RoaringBitmap lacking = RoaringBitmap.bitmapOfRange(FIRST_SPACE_BLOCK, Math.max(FIRST_SPACE_BLOCK, end));
        for (StoredLane part : parts) {
            lacking.andNot(part.blocks());
        }
        if (generously) {
            lacking.andNot(damaged);
            lacking.andNot(lost);
        }
        return lacking.isEmpty();
    }
}
