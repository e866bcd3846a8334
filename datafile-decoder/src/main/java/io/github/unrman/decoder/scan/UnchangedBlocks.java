package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.segment.SegmentMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds, among the blocks of a later scan, those whose rows an earlier scan of the same table would give unchanged. It
 * decodes no value, and serves one thread.
 *
 * <p>A block qualifies if it was last changed before the earlier moment, by transactions that had committed by then, and
 * holds all of each of its rows. Whatever is in doubt does not qualify, and so is left to the scans and their checks.
 */
public final class UnchangedBlocks {
    private static final int STARTS_A_ROW = RowPiece.HEAD | RowPiece.CLUSTER_KEY;

    private final RowScan earlier;
    private final RowScan later;
    private final ClaimIndex.Finder earlierClaims;
    private final ClaimIndex.Finder laterClaims;
    private final BlockOpener opener;
    private BlockSet found = new BlockSet();

    public UnchangedBlocks(TableScan earlier, BlockSource earlierBlocks, TableScan later) {
        this.earlier = earlier.rows();
        this.later = later.rows();
        earlierClaims = this.earlier.claims().new Finder();
        laterClaims = this.later.claims().new Finder();
        opener = new BlockOpener(this.earlier, earlierBlocks);
    }

    /** Takes the later scan's blocks, and notes the rows of those that do not qualify. */
    public BlockVisitor noting(UnchangedRows rows, BlockSource laterBlocks) {
        BlockOpener laterOpener = new BlockOpener(later, laterBlocks);
        return new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                if (standing(file, number, block) == Standing.SETTLED) {
                    found.add(file.number(), number);
                } else if (rows.hasRoom()) {
                    note(rows, laterOpener, file, number, block);
                }
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                // The scan will refuse it.
            }
        };
    }

    private void note(UnchangedRows rows, BlockOpener laterOpener, Datafile file, long number, Block block) {
        ClaimIndex.Entry then = earlierClaims.find(file, number);
        ClaimIndex.Entry now = laterClaims.find(file, number);
        try {
            if (then != null
                    && now != null
                    && isSameSegment(then, now)
                    && later.parts().get(now.segment()).index() == null
                    && laterOpener.holdsRows(now.segment(), block)) {
                SettledBlock settled = laterOpener.open(now.segment(), block);
                if (settled.isExact() && isVouchedFor(later, now, number, block, settled.pieces())) {
                    rows.note(file, number, settled.pieces());
                }
            }
        } catch (MalformedBlock expected) {
            // The scan will say what is wrong with it.
        }
    }

    Standing standing(Datafile file, long number, Block block) {
        if (CacheHeader.scn(block) > earlier.moment().scn()) {
            return Standing.OPEN;
        }
        ClaimIndex.Entry then = earlierClaims.find(file, number);
        ClaimIndex.Entry now = laterClaims.find(file, number);
        try {
            if (then != null
                    && now != null
                    && isSameSegment(then, now)
                    && opener.holdsRows(then.segment(), block)
                    && showsNoLaterCommit(block)) {
                Pieces pieces = committedPieces(then.segment(), block);
                if (pieces != null
                        && isVouchedFor(earlier, then, number, block, pieces)
                        && isVouchedFor(later, now, number, block, pieces)) {
                    return hasOnlyWholeRows(pieces) ? Standing.SETTLED : Standing.CHAINED;
                }
            }
        } catch (MalformedBlock expected) {
            // The scan will say what is wrong with it.
        }
        return Standing.OPEN;
    }

    /** Those since the previous call. */
    public BlockSet take() {
        BlockSet taken = found;
        found = new BlockSet();
        return taken;
    }

    /** Recovery marks a transaction as committed without saying when, and may leave the block's SCN as it was. */
    private boolean showsNoLaterCommit(Block block) {
        for (int lock = 1; lock <= TransactionHeader.itlCount(block); lock++) {
            ItlEntry entry = TransactionHeader.itl(block, lock);
            long commit = entry.commitScn(CacheHeader.scn(block));
            if (entry.isCommitted()
                    && !entry.isUnused()
                    && (commit == 0 || commit > earlier.moment().scn())) {
                return false;
            }
        }
        return true;
    }

    /** Null unless the earlier scan would take the block as it is. */
    private @Nullable Pieces committedPieces(int segment, Block block) {
        boolean committed = TransactionHeader.showsAllCommitted(block);
        DataHeader header =
                committed && TransactionHeader.is(TransactionHeader.TABLE, block) ? DataHeader.read(block) : null;
        if (header != null && !header.compressed()) {
            // Only the rows' flags are needed, and opening the block would walk all their columns.
            return CacheHeader.isMarkedCorrupt(block) ? null : Pieces.of(header);
        }
        SettledBlock settled = opener.open(segment, block);
        // Rows that were rolled back lie in a copy of the block.
        return settled.isExact() && (committed || settled.pieces().bytes().data() == block.data())
                ? settled.pieces()
                : null;
    }

    private boolean isSameSegment(ClaimIndex.Entry then, ClaimIndex.Entry now) {
        return opener.segment(then.segment()).dataObjectId()
                == later.parts().get(now.segment()).map().segment().dataObjectId();
    }

    private static boolean isVouchedFor(RowScan scan, ClaimIndex.Entry entry, long number, Block block, Pieces pieces) {
        SegmentMap map = scan.parts().get(entry.segment()).map();
        ClaimedRange claim = entry.claim();
        return !map.unvouched().contains(claim.file().number(), number)
                && !StaleBlocks.mayBe(map, claim, number, block, pieces);
    }

    /** The rest of a chained or migrated row can change while its head stays as it is. */
    private static boolean hasOnlyWholeRows(Pieces pieces) {
        for (int[] slots : pieces.tables()) {
            for (int piece : slots) {
                int flag = piece == DataHeader.FREE ? 0 : pieces.bytes().u8(piece);
                if ((flag & STARTS_A_ROW) != 0 && (flag & (RowPiece.LAST | RowPiece.DELETED)) == 0) {
                    return false;
                }
            }
        }
        return true;
    }
}
