package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.Extent;
import io.github.unrman.block.space.Level1Bitmap;
import io.github.unrman.block.space.SegmentMetadata;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The first-level bitmaps around the extent being mapped. Each lies at the start of an extent and names the blocks that
 * it covers, so they are found with no help from the upper levels.
 */
final class BitmapWindow {
    /** A bitmap has room for this many ranges, so it lies at most this many extents before one that it covers. */
    private static final int REACH = 16;

    /** A block's state, and the SCN of the bitmap that gives it. */
    record State(boolean formatted, long scn) {}

    private final BlockSource blocks;
    private final SegmentRef segment;
    private final List<Extent> extents;
    private final @Nullable IntPredicate needsNoBitmap;
    private final Map<Integer, State> states = new HashMap<>();
    private final BitSet searched = new BitSet();

    private boolean damaged;
    /** When the header last changed, or a later TRUNCATE or DROP gave the place of a bitmap to another segment. */
    private long changedScn;

    BitmapWindow(BlockSource blocks, SegmentRef segment, ExtentList list, @Nullable IntPredicate needsNoBitmap) {
        this.needsNoBitmap = needsNoBitmap;
        this.blocks = blocks;
        this.segment = segment;
        extents = list.extents();
        changedScn = list.scn();
    }

    /** Each block is asked for once, in the order of the extents. Null if no bitmap that can be read covers it. */
    @Nullable
    State find(int extent, int rdba) {
        for (int i = extent; i >= 0 && i > extent - REACH && !states.containsKey(rdba); i--) {
            if (!searched.get(i)) {
                searched.set(i);
                readLeadingBitmaps(extents.get(i));
            }
        }
        return states.remove(rdba);
    }

    /** The same for a block whose state must be known. */
    State stateOf(int extent, int rdba) {
        State state = find(extent, rdba);
        if (state != null) {
            return state;
        }
        if (needsNoBitmap != null && needsNoBitmap.test(rdba)) {
            return new State(false, 0);
        }
        Datafile file = segment.tablespace().fileOf(rdba);
        if (needsNoBitmap == null
                && !damaged
                && file.whole()
                && changedScn > file.header().checkpoint().scn()) {
            return new State(true, changedScn);
        }
        throw Refusal.of(
                Reason.DAMAGED,
                "the bitmap that covers the extent at "
                        + file.describe(
                                file.header().blockNumber(extents.get(extent).rdba()))
                        + " is missing or damaged",
                Remedy.ADD_GOOD_COPY,
                Remedy.SALVAGE);
    }

    private void readLeadingBitmaps(Extent extent) {
        Datafile file = segment.tablespace().find(extent.rdba());
        for (long n = 0; file != null && n < extent.blocks(); n++) {
            try {
                Block block = blocks.read(file, file.header().blockNumber(extent.rdba()) + n);
                if (block == null || !SegmentMetadata.belongsTo(segment.dataObjectId(), block)) {
                    if (block != null && n == 0 && Level1Bitmap.is(block)) {
                        changedScn = Math.max(changedScn, CacheHeader.scn(block));
                    }
                    return;
                }
                if (Level1Bitmap.is(block)) {
                    remember(new Level1Bitmap(block), CacheHeader.scn(block));
                }
            } catch (DamagedBlock | MalformedBlock e) {
                // The blocks that it covers stay unknown, which is refused if one of them is needed.
                damaged = true;
                return;
            }
        }
    }

    private void remember(Level1Bitmap bitmap, long scn) {
        State formatted = new State(true, scn);
        State unformatted = new State(false, scn);
        Map<Integer, State> read = new HashMap<>();
        bitmap.forEachBlock((rdba, isFormatted) -> read.put(rdba, isFormatted ? formatted : unformatted));
        read.forEach((rdba, state) -> states.merge(rdba, state, (a, b) -> a.scn() >= b.scn() ? a : b));
    }
}
