package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.ArraySamples;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.UndoCatalog.UndoSegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads transaction tables and undo records. Whatever it cannot find or prove is {@link Unsettled}. */
final class UndoReader {
    /** Stands for the end of a transaction that was still open. */
    static final long OPEN = Long.MAX_VALUE;

    private record HistoryKey(int segment, long moment) {}

    private final BlockSource blocks;
    private final UndoCatalog catalog;
    private final long moment;
    private final Map<Integer, TransactionTable> tables = new HashMap<>();
    private final Map<HistoryKey, SlotHistory> histories = new HashMap<>();
    private final Map<Integer, Unsettled> unreadable = new HashMap<>();

    UndoReader(BlockSource blocks, UndoCatalog catalog, long moment) {
        this.blocks = blocks;
        this.catalog = catalog;
        this.moment = moment;
    }

    /**
     * When a transaction ended: exactly if that was after an SCN, else any SCN up to that one; or {@link #OPEN}.
     *
     * @param by that SCN, which is not after the moment
     */
    long endOf(SeenTransaction seen, long by) {
        Xid xid = seen.xid();
        UndoSegment segment = segment(xid);
        if (segment.droppedScn() <= moment) {
            return segment.droppedScn();
        }
        TransactionTable table = table(xid, segment);
        TransactionTable.Slot slot = table.slot(xid.slot());
        if (slot.wrap() > xid.wrap()) {
            long bound = table.reuseScn();
            if (bound <= by || (seen.laterWrap() > xid.wrap() && seen.laterWrap() <= slot.wrap())) {
                return Math.min(bound, by);
            }
            return histories
                    .computeIfAbsent(
                            new HistoryKey(xid.undoSegment(), by),
                            key -> new SlotHistory(
                                    table, xid.undoSegment(), rdba -> undoBlock(segment.tablespace(), rdba), by))
                    .endOf(seen);
        }
        if (slot.wrap() == xid.wrap() && slot.state() != TransactionTable.ACTIVE) {
            if (slot.state() != TransactionTable.FINISHED) {
                throw new Unsettled("transaction " + xid + " is in doubt, in state " + slot.state());
            }
            return slot.scn();
        }
        if (tableScn(segment, table) < moment) {
            Datafile file = segment.tablespace().fileOf(segment.headerRdba());
            throw new Unsettled("undo datafile " + file.number() + " was copied before transaction " + xid + " ended");
        }
        if (slot.wrap() < xid.wrap() && seen.begunBy() < tableScn(segment, table)) {
            throw new Unsettled("transaction " + xid + " is not of this database, by its undo segment");
        }
        return OPEN;
    }

    private static long tableScn(UndoSegment segment, TransactionTable table) {
        Datafile file = segment.tablespace().fileOf(segment.headerRdba());
        return Math.max(file.header().checkpoint().scn(), CacheHeader.scn(table.block()));
    }

    ArraySamples arraySamples() {
        return blocks.arraySamples();
    }

    /** The whole record at an address, which must be of this transaction and object. */
    UndoRecord record(Xid xid, Uba uba, int dataObjectId) {
        if (uba.rdba() == 0) {
            throw new Unsettled("transaction " + xid + " wrote no undo, as a direct load does not");
        }
        Tablespace tablespace = segment(xid).tablespace();
        UndoBlock block = read(tablespace, uba.rdba(), "an undo block", UndoBlock::read);
        if (block.sequence() != uba.sequence()) {
            throw new Unsettled(
                    "the undo of transaction " + xid + " was overwritten, or not yet written, when it was copied");
        }
        UndoRecord record = requireOwn(block.record(uba.record()), xid, dataObjectId);
        if (record.has(UndoRecord.SPLIT_MIDDLE | UndoRecord.SPLIT_TAIL)) {
            throw Rollback.brokenChain(xid);
        }
        for (int parts = 1; record.has(UndoRecord.SPLIT_HEAD | UndoRecord.SPLIT_MIDDLE); parts++) {
            UndoBlock previous = read(tablespace, record.previousBlock(), "an undo block", UndoBlock::read);
            UndoRecord part = requireOwn(previous.record(previous.recordCount()), xid, dataObjectId);
            if (parts == UndoRecord.MAX_PARTS
                    || (short) (block.sequence() - previous.sequence()) < 0
                    || !part.has(UndoRecord.SPLIT_MIDDLE | UndoRecord.SPLIT_TAIL)) {
                throw new Unsettled("a part of an undo record of transaction " + xid + " is gone");
            }
            record = record.joinedWith(part);
            block = previous;
        }
        return record;
    }

    private static UndoRecord requireOwn(UndoRecord record, Xid xid, int dataObjectId) {
        if (record.transactionSlot() != (xid.slot() & 0xFF) || record.dataObjectId() != dataObjectId) {
            throw new Unsettled("the undo that transaction " + xid + " points to is of another change");
        }
        return record;
    }

    private UndoSegment segment(Xid xid) {
        UndoSegment segment = catalog.segments().get(xid.undoSegment());
        if (segment == null) {
            throw new Unsettled(
                    "undo segment " + xid.undoSegment() + " of transaction " + xid + " " + catalog.absence());
        }
        return segment;
    }

    private TransactionTable table(Xid xid, UndoSegment segment) {
        Unsettled known = unreadable.get(xid.undoSegment());
        if (known != null) {
            throw known;
        }
        try {
            return tables.computeIfAbsent(
                    xid.undoSegment(),
                    number -> read(
                            segment.tablespace(),
                            segment.headerRdba(),
                            "an undo segment header",
                            TransactionTable::read));
        } catch (Unsettled e) {
            unreadable.put(xid.undoSegment(), e);
            throw e;
        }
    }

    private @Nullable UndoBlock undoBlock(Tablespace tablespace, int rdba) {
        try {
            return read(tablespace, rdba, "an undo block", UndoBlock::read);
        } catch (Unsettled e) {
            return null;
        }
    }

    private <T> T read(Tablespace tablespace, int rdba, String role, Function<Block, T> parser) {
        return tablespace.parse(blocks, rdba, role, parser, Unsettled::new);
    }
}
