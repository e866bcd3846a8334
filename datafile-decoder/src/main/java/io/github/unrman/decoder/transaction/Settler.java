package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.BitSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each block's committed rows as of one SCN, or the reason why it cannot. It serves one thread. */
public final class Settler {
    private final long moment;
    private final @Nullable UndoReader undo;

    /**
     * Makes a settler.
     *
     * @param catalog null to judge blocks by themselves, and leave them as stored
     */
    public Settler(BlockSource blocks, long moment, @Nullable UndoCatalog catalog) {
        this.moment = moment;
        undo = catalog == null ? null : new UndoReader(blocks, catalog, moment);
    }

    /** An SCN by which a transaction had ended, or {@link Scn#NONE} if it was open or undo does not tell. */
    public long endOf(ItlEntry entry, long blockScn) {
        try {
            return undo == null
                    ? Scn.NONE
                    : undo.endOf(new SeenTransaction(entry.xid(), entry.uba(), blockScn, 0), moment);
        } catch (Unsettled | MalformedBlock e) {
            return Scn.NONE;
        }
    }

    /**
     * Settles a block.
     *
     * @param newerMark whether its segment's high-water mark is later than the moment, so that it may no longer hide
     *     a direct load that was open then
     * @param compressed null unless the pieces were expanded from that
     */
    public SettledBlock settle(
            Tablespace tablespace,
            Block block,
            Pieces pieces,
            boolean newerMark,
            @Nullable CompressedBlock compressed) {
        if (CacheHeader.scn(block) <= moment && TransactionHeader.showsAllCommitted(block)) {
            return SettledBlock.exact(pieces);
        }
        return settle(
                tablespace,
                block,
                pieces,
                newerMark,
                (reader, outcomes) -> new Rollback(reader, outcomes, block, pieces, compressed).run());
    }

    /** The same for an index leaf, whose entries a function turns into pieces. */
    public SettledBlock settleLeaf(
            Tablespace tablespace,
            Block leaf,
            Set<LeafDirectory.Share> shares,
            Function<Block, Pieces> rows,
            boolean newerMark) {
        return settle(tablespace, leaf, rows.apply(leaf), newerMark, (reader, outcomes) -> {
            if (CacheHeader.scn(leaf) > moment) {
                throw new Unsettled("an index leaf cannot be taken back to before its last change");
            }
            return rows.apply(new LeafRollback(reader, leaf, shares).run(outcomes.later()));
        });
    }

    private SettledBlock settle(
            Tablespace tablespace,
            Block block,
            Pieces pieces,
            boolean newerMark,
            BiFunction<UndoReader, ItlOutcomes, Pieces> rollback) {
        if (tablespace.isCommittedBy(moment, CacheHeader.scn(block))) {
            return SettledBlock.exact(pieces);
        }
        ItlOutcomes outcomes = new ItlOutcomes(tablespace, block, pieces, moment, newerMark, undo);
        boolean locksOnly = outcomes.locksOnly();
        BitSet unknown = outcomes.unknown();
        BitSet later = outcomes.later();
        if (unknown.isEmpty() && later.isEmpty()) {
            return SettledBlock.exact(pieces);
        }
        String cause = outcomes.cause();
        if (undo != null && !later.isEmpty() && (locksOnly || unknown.isEmpty())) {
            try {
                Pieces rolledBack = rollback.apply(undo, outcomes);
                return new SettledBlock(rolledBack, outcomes.withLoadedRows(unknown), new BitSet(), 0, cause);
            } catch (Unsettled | MalformedBlock e) {
                cause = e.getMessage();
            }
        }
        later.stream()
                .filter(lock -> !TransactionHeader.itl(block, lock).isCommitted())
                .forEach(unknown::set);
        return locksOnly
                ? new SettledBlock(pieces, outcomes.withLoadedRows(unknown), later, 0, cause)
                : new SettledBlock(pieces, unknown, later, newerDoubts(block, unknown, later), cause);
    }

    /** A newer block no longer shows which rows changed once an entry is cleaned out, or if all are recent and one may have been reused. */
    private static int newerDoubts(Block block, BitSet unknown, BitSet later) {
        BitSet recent = (BitSet) unknown.clone();
        recent.or(later);
        boolean cleared = recent.cardinality() == TransactionHeader.itlCount(block)
                || recent.stream()
                        .anyMatch(lock -> (TransactionHeader.itl(block, lock).flags() & ItlEntry.CLEANED_OUT) != 0);
        return Cells.NEWER | (cleared ? Cells.UNTRACEABLE : 0);
    }
}
