package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LostStart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for slots that an incremental's piece has lost although each of the others is sound, as after a misdirected write
 * or a copy that skipped some. The other pieces show what is usual.
 */
final class SlotProof {
    /** What is left of a broken chunk can pass for a longer prefix than this. */
    private static final int USUAL_PREFIX = 32;

    private static final long UNNUMBERED = Long.MIN_VALUE;

    private final IndexedPiece piece;
    private final List<IndexedPiece> others = new ArrayList<>();

    SlotProof(IndexedPiece piece, Iterable<BackupSet> sets) {
        this.piece = piece;
        for (BackupSet set : sets) {
            for (IndexedPiece other : set.chosen()) {
                if (!other.name().equals(piece.name())) {
                    others.add(other);
                }
            }
        }
    }

    /** Why the piece may lack blocks, or null. */
    @Nullable
    String doubt() {
        Framing framing = piece.index().envelope().framing();
        if (framing != null && LostStart.isShort(piece.file())) {
            return "is shorter than its block 0 says";
        }
        if (!piece.file().head().statesLength(storedSlots(piece)) && hasSkippedSlots()) {
            return "the numbers of its own blocks show that some are missing";
        }
        if (framing == null) {
            return null;
        }
        boolean unusual = framing.start() != 0 || framing.prefix() > USUAL_PREFIX;
        Block first = at(piece, framing.firstSlot());
        boolean carried = framing.carrier().header() > 0;
        for (long slot = piece.file().head().slot() + 1L; carried && slot < framing.firstSlot(); slot++) {
            Block block = at(piece, slot);
            if (areAlike(block, first) && !StoredBlock.describesDatafile(block)) {
                if (LaneTag.number(block) >= LaneTag.number(first)) {
                    return "a block of its compressed data is out of its place";
                }
                unusual |= piece.index().otherBlocks() > 0 && CacheHeader.type(block) != BlockType.PIECE_DIRECTORY;
            }
        }
        // Damage that is known there stands for the lost blocks already, and the others can be read.
        boolean known = (framing.start() >= 0 || framing.prefix() <= USUAL_PREFIX)
                && piece.index().damage().stream()
                        .anyMatch(damage -> damage.isUnknown() && damage.lastSlot() == framing.firstSlot() - 1);
        return unusual && !known && others.stream().noneMatch(other -> startsAlike(framing, other))
                ? "what lies before or between its compressed chunks may be the rest of a broken one"
                : null;
    }

    /** Whether it is ahead of its place, where other pieces number their own blocks by place. */
    private boolean hasSkippedSlots() {
        return lead(piece) > 0 && others.stream().anyMatch(other -> lead(other) == 0);
    }

    /** How far the number of its first carrier, or else of its trailer, is ahead of that block's place. */
    private static long lead(IndexedPiece piece) {
        Framing framing = piece.index().envelope().framing();
        boolean carried = framing != null && framing.carrier().header() > 0;
        long slot = framing != null && carried ? framing.firstSlot() : storedSlots(piece) - 1;
        if (slot < 0 || (framing == null && slot <= piece.index().lastUsedSlot())) {
            return UNNUMBERED;
        }
        Block block = at(piece, slot);
        boolean sound = CacheHeader.isFramed(block)
                || (CacheHeader.hasChecksum(block) && CacheHeader.computedChecksum(block) == 0);
        return sound ? LaneTag.number(block) - (1L - piece.file().head().slot() + slot) : UNNUMBERED;
    }

    /** One chunk does not show where its carrier's header ends and its prefix begins, only where both do. */
    private boolean startsAlike(Framing own, IndexedPiece other) {
        Framing theirs = other.index().envelope().framing();
        if (theirs == null || theirs.codec() != own.codec()) {
            return false;
        }
        boolean samePrefix = theirs.prefix() == own.prefix();
        boolean samePlace =
                firstByte(own, piece) == firstByte(theirs, other) || leadIn(own, piece) == leadIn(theirs, other);
        return (samePrefix && theirs.start() == own.start()) || (samePlace && (own.start() >= 0 || samePrefix));
    }

    /** The payload before the first chunk, with that of earlier carriers. Pieces of any block size can be compared by it. */
    private static long leadIn(Framing framing, IndexedPiece piece) {
        Block first = at(piece, framing.firstSlot());
        long slot = framing.firstSlot();
        while (framing.carrier().header() > 0 && slot > 0 && areAlike(at(piece, slot - 1), first)) {
            slot--;
        }
        return (framing.firstSlot() - slot) * framing.perSlot(piece.format()) + framing.start() + framing.prefix();
    }

    /** Where in its slot the first chunk begins. */
    private static long firstByte(Framing framing, IndexedPiece piece) {
        return framing.carrier().header() + (framing.start() + framing.prefix()) % framing.perSlot(piece.format());
    }

    private static boolean areAlike(Block block, Block carrier) {
        return block.u8(CacheHeader.FORMAT) == carrier.u8(CacheHeader.FORMAT)
                && CacheHeader.type(block) == CacheHeader.type(carrier)
                && CacheHeader.scn(block) == CacheHeader.scn(carrier)
                && LaneTag.of(block) == LaneTag.of(carrier);
    }

    /** None are known of a wrapper, which cannot be read from its end. */
    private static long storedSlots(IndexedPiece piece) {
        StoredFile file = piece.file();
        return file.wrapper() != null
                ? 0
                : file.source().size() / piece.format().size();
    }

    private static Block at(IndexedPiece piece, long slot) {
        int size = piece.format().size();
        return piece.format().at(Arrays.copyOf(piece.file().bytes().copy(slot * size, size), size), 0);
    }
}
