package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.Pieces;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes back, in one block, every transaction that had not committed by the moment, the latest first. */
final class Rollback {
    /** Above the changes that real transactions make to one block, and a bound on hostile chains. */
    static final int MAX_RECORDS = 1_000_000;

    private final UndoReader undo;
    private final ItlOutcomes outcomes;
    private final int rdba;
    private final int dataObjectId;
    private final @Nullable CompressedBlock compressed;
    private final Set<Uba> applied = new HashSet<>();
    private final PieceEditor editor;

    Rollback(UndoReader undo, ItlOutcomes outcomes, Block block, Pieces pieces, @Nullable CompressedBlock compressed) {
        this.undo = undo;
        this.outcomes = outcomes;
        this.compressed = compressed;
        rdba = CacheHeader.rdba(block);
        dataObjectId = TransactionHeader.dataObjectId(block);
        editor = new PieceEditor(pieces, undo::arraySamples);
    }

    Pieces run() {
        for (int lock = outcomes.latest(); lock > 0; lock = outcomes.latest()) {
            if (outcomes.isOnlyLoad(lock)) {
                return new Pieces(editor.pieces().bytes(), new int[0][]);
            }
            takeBack(lock);
        }
        return editor.pieces();
    }

    static Unsettled brokenChain(Xid xid) {
        return new Unsettled("the undo of transaction " + xid + " does not lead back through its changes");
    }

    private void takeBack(int lock) {
        Xid xid = outcomes.entry(lock).xid();
        boolean searched = false;
        for (Uba uba = outcomes.entry(lock).uba(); ; ) {
            UndoRecord record = undo.record(xid, uba, dataObjectId);
            if (!record.isRowChange()) {
                throw new Unsettled(
                        "transaction " + xid + " made a change that is not a row's, whose undo is not known");
            }
            RowChange change = record.rowChange();
            if (change.rdba() != rdba || change.itl() != lock || !applied.add(uba) || applied.size() > MAX_RECORDS) {
                throw brokenChain(xid);
            }
            editor.apply(compressed == null ? change : compressed.plain(change));
            searched |= change.isArrayUpdate();
            ItlChange itl = record.itlChange();
            if (itl.operation() == ItlChange.CLEAR || itl.operation() == ItlChange.RESTORE) {
                if (searched && editor.hasRowLockedBy(lock)) {
                    throw new Unsettled("an array update of transaction " + xid + " is not in a known form");
                }
                outcomes.restore(lock, itl.operation() == ItlChange.CLEAR ? null : itl.entry());
                return;
            }
            Expect.that(itl.operation() == ItlChange.MOVE_UBA, "an ITL change is not known", itl.operation());
            uba = itl.uba();
        }
    }
}
