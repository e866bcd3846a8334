package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out a table segment's claims from its extents, high-water marks and bitmaps. */
final class HeapMapper {
    /** Inserts go to the last blocks of a segment, so no others are searched for signs of use. */
    private static final int SEARCHED_BLOCKS = 32;

    private final BlockSource blocks;
    private final SegmentRef segment;
    private final ExtentList list;
    private final boolean salvage;
    private final List<ClaimedRange> claims = new ArrayList<>();
    private final BlockSet maybeNew = new BlockSet();
    private final Set<String> losses = new LinkedHashSet<>();

    private HeapMapper(BlockSource blocks, SegmentRef segment, boolean salvage) {
        this.blocks = blocks;
        this.segment = segment;
        this.salvage = salvage;
        list = ExtentList.readOrLose(blocks, segment);
    }

    /**
     * Maps a segment. A salvage notes the extents that it cannot map, where any other read is refused.
     *
     * @param needsNoBitmap given by recovery: whether a block may be left out if its bitmap is missing. With null, such
     *     a block is claimed if the header changed during the backup, since its bitmap may not have been written yet
     */
    static SegmentMap map(
            BlockSource blocks, SegmentRef segment, boolean salvage, @Nullable IntPredicate needsNoBitmap) {
        return new HeapMapper(blocks, segment, salvage).map(needsNoBitmap);
    }

    private SegmentMap map(@Nullable IntPredicate needsNoBitmap) {
        BitmapWindow bitmaps = new BitmapWindow(blocks, segment, list, needsNoBitmap);
        for (int i = 0; i <= list.header().highMark().extent(); i++) {
            try {
                mapExtent(i, bitmaps, needsNoBitmap == null);
            } catch (Refusal e) {
                if (!salvage || e.kind() != Refusal.Kind.INPUT) {
                    throw e;
                }
                losses.add(e.problem());
            }
        }
        if (!list.header().bitmapped() && needsNoBitmap == null) {
            doubtBlocksThatTheMarkMayHavePassed();
        }
        return new SegmentMap(segment, List.copyOf(claims), list.scn(), new BlockSet(), maybeNew, List.copyOf(losses));
    }

    /** Without logs, the bitmaps below the low mark are read too, to learn which blocks are new. */
    private void mapExtent(int index, BitmapWindow bitmaps, boolean withoutLogs) {
        long used = list.below(list.header().highMark(), index);
        if (used == 0) {
            return;
        }
        int rdba = list.extents().get(index).rdba();
        Datafile file = segment.tablespace().fileOf(rdba);
        long first = file.header().blockNumber(rdba);
        // A file that has lost its header is known only up to the last block that was found.
        if (first + used - 1 > file.header().blocks()
                && !file.header().isStandIn()
                && list.scn() <= file.header().checkpoint().scn()) {
            throw Refusal.of(
                    Reason.DAMAGED, "an extent runs past the end of its file, to " + file.describe(first + used - 1));
        }
        long formatted = Math.min(used, list.below(list.header().lowMark(), index));
        claim(file, first, formatted, list.scn());
        long checkpoint = file.header().checkpoint().scn();
        boolean mayHaveGrown = withoutLogs && list.header().bitmapped() && list.scn() > checkpoint;
        for (long n = 0; mayHaveGrown && n < formatted; n++) {
            BitmapWindow.State state = bitmaps.find(index, rdba + (int) n);
            if (state == null || !state.formatted() || state.scn() > checkpoint) {
                maybeNew.add(file.number(), first + n);
            }
        }
        for (long n = formatted; n < used; n++) {
            BitmapWindow.State state = bitmaps.stateOf(index, rdba + (int) n);
            if (state.formatted()) {
                claim(file, first + n, 1, Math.max(list.scn(), state.scn()));
                if (state.scn() > checkpoint) {
                    maybeNew.add(file.number(), first + n);
                }
            }
        }
    }

    /**
     * A free-list header that changed during the backup does not tell where its mark was before. The mark passes blocks in
     * order, so one that was in use both before and after the checkpoint vouches for all before it.
     */
    private void doubtBlocksThatTheMarkMayHavePassed() {
        List<ClaimedRange> newer = claims.stream()
                .filter(claim ->
                        claim.scn() > claim.file().header().checkpoint().scn())
                .toList();
        long before = newer.stream()
                .mapToLong(claim -> claim.file().header().checkpoint().scn())
                .min()
                .orElse(0);
        int searched = 0;
        for (int i = newer.size() - 1; i >= 0; i--) {
            ClaimedRange claim = newer.get(i);
            long count = claim.count();
            for (; count > 0 && searched < SEARCHED_BLOCKS; count--, searched++) {
                if (wasInUseAcross(before, claim.file(), claim.first() + count - 1)) {
                    return;
                }
                maybeNew.add(claim.file().number(), claim.first() + count - 1);
            }
            if (count > 0) {
                maybeNew.add(new BlockRange(claim.file().number(), claim.first(), count));
            }
        }
    }

    private boolean wasInUseAcross(long scn, Datafile file, long number) {
        try {
            Block block = blocks.read(file, number);
            return block != null
                    && TransactionHeader.isOf(TransactionHeader.TABLE, segment.dataObjectId(), block)
                    && CacheHeader.scn(block) > file.header().checkpoint().scn()
                    && IntStream.rangeClosed(1, TransactionHeader.itlCount(block))
                            .mapToObj(lock -> TransactionHeader.itl(block, lock))
                            .anyMatch(entry -> entry.isCommitted()
                                    && !entry.isUnused()
                                    && entry.commitScn(CacheHeader.scn(block)) <= scn);
        } catch (DamagedBlock | MalformedBlock e) {
            // The scan reports it.
            return false;
        }
    }

    private void claim(Datafile file, long first, long count, long scn) {
        ClaimedRange last = claims.isEmpty() ? null : claims.get(claims.size() - 1);
        if (last != null
                && last.file().number() == file.number()
                && last.first() + last.count() == first
                && last.scn() == scn) {
            claims.set(claims.size() - 1, new ClaimedRange(file, last.first(), last.count() + count, scn));
        } else if (count > 0) {
            claims.add(new ClaimedRange(file, first, count, scn));
        }
    }
}
