package io.github.unrman.redo.change;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.redo.MarkMove;
import io.github.unrman.block.redo.NewBlock;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.sort.RunBuffer;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Finds the records that change one table, by transaction. It reads those parts of the logs again. */
final class StepIndex implements AutoCloseable {
    /** Stands for the slot of the loads that build a segment, which name no transaction. */
    static final long BUILDS = IndexKeys.slot(0, 0xFFFF, 0);

    /** In a value, below the position: the record takes a change back. */
    private static final int TAKES_BACK = 1;

    private static final int SUB_SCN_BITS = 16;

    /** The records of one transaction, which are named by their places in the index. */
    record Range(long first, long end) {
        boolean isEmpty() {
            return first >= end;
        }
    }

    private final RedoIndex index;
    private final boolean takesBuilds;
    private final ChangedSegments segments;
    private final Sorter sorter = new Sorter();
    private final SortedEntries entries;
    private final Set<Integer> files = ConcurrentHashMap.newKeySet();

    /**
     * What cannot be read is refused if it lies between the two SCNs.
     *
     * @param takesBuilds whether the rows that a segment is built with count as inserts
     */
    StepIndex(RedoIndex index, ChangedSegments segments, long from, long to, boolean takesBuilds) {
        this.takesBuilds = takesBuilds;
        this.index = index;
        this.segments = segments;
        try {
            entries = index.logs()
                    .indexAgain(
                            segments.dataObjectIds(),
                            sorter,
                            buffer -> (record, position) -> file(record, position, buffer, from, to));
        } catch (RuntimeException e) {
            sorter.close();
            throw e;
        }
    }

    /** The datafiles in which the table was changed. */
    Set<Integer> files() {
        return files;
    }

    Range of(long slotKey, long beginning, long end) {
        long first = entries.seek(slotKey, beginning << SUB_SCN_BITS);
        return new Range(first, entries.seekFrom(first, slotKey, (end + 1) << SUB_SCN_BITS));
    }

    long scn(long entry) {
        return entries.order(entry) >>> SUB_SCN_BITS;
    }

    /** Refuses if a transaction that changed the table may have ended in a way that is not understood. */
    void requireUnderstood(long from, long to) {
        for (long entry = entries.seek(IndexKeys.slot(0, 0, 0), 0);
                entry < entries.size();
                entry = entries.seek(entries.key(entry) + 1, 0)) {
            long slot = entries.key(entry);
            index.transactions().requireUnderstood(slot, from, to);
            index.transactions()
                    .requireUnmarked(
                            slot,
                            from,
                            to,
                            (beginning, scn) -> !of(slot, beginning, scn).isEmpty());
        }
    }

    /** Visits the steps between two SCNs, of all transactions and in no order. */
    void forEachStep(long from, long to, Consumer<Step> visitor) {
        for (long entry = entries.seek(IndexKeys.slot(0, 0, 0), 0); entry < entries.size(); entry++) {
            if (scn(entry) >= from && scn(entry) <= to) {
                steps(entry).forEach(visitor);
            }
        }
    }

    /** Whether a data object's high-water mark was moved between two SCNs. */
    boolean movedMark(int dataObjectId, long from, long to) {
        long entry = entries.seek(Integer.toUnsignedLong(dataObjectId), from);
        return entries.is(entry, Integer.toUnsignedLong(dataObjectId)) && entries.order(entry) <= to;
    }

    /** Visits a transaction's steps in order, without those that it took back. */
    void forEachStep(Range range, Consumer<Step> visitor) {
        BitSet cancelled = new BitSet();
        int count = 0;
        if (LongStream.range(range.first(), range.end()).anyMatch(this::takesBack)) {
            for (long entry = range.first(); entry < range.end(); entry++) {
                for (long steps = countOf(entry); steps > 0; steps--) {
                    int undone = takesBack(entry) ? cancelled.previousClearBit(count - 1) : 0;
                    if (undone < 0) {
                        throw refusal(
                                entries.value(entry) >>> 1, scn(entry), "a change is taken back that was never made");
                    } else if (takesBack(entry)) {
                        cancelled.set(undone);
                    } else {
                        count++;
                    }
                }
            }
        }
        count = 0;
        for (long entry = range.first(); entry < range.end(); entry++) {
            for (Step step : takesBack(entry) ? List.<Step>of() : steps(entry)) {
                if (step.isSupplemental() || !cancelled.get(count++)) {
                    visitor.accept(step);
                }
            }
        }
    }

    private Refusal refusal(long position, long scn, String cause) {
        return refusal(Reason.UNSUPPORTED, position, scn, cause);
    }

    private Refusal refusal(Reason reason, long position, long scn, String cause) {
        return Refusal.of(
                reason,
                index.logs().logOf(position) + ": at SCN " + scn + " " + cause
                        + ". The last SCN that can be reached is " + (scn - 1));
    }

    @Override
    public void close() {
        sorter.close();
    }

    /** The rollback of one change to an index may fall in several leaves. */
    private long countOf(long entry) {
        List<Step> steps = steps(entry);
        return steps.stream().anyMatch(step -> step.takesBack() && step.isOnIndex())
                ? 1
                : steps.stream().filter(step -> !step.isSupplemental()).count();
    }

    private boolean takesBack(long entry) {
        return (entries.value(entry) & TAKES_BACK) != 0;
    }

    List<Step> steps(long entry) {
        long position = entries.value(entry) >>> 1;
        try {
            return Step.of(index.logs().record(position), position, segments::ownRows);
        } catch (MalformedBlock e) {
            throw refusal(position, scn(entry), "a change cannot be read: " + e.getMessage());
        }
    }

    private void file(RedoRecord record, long position, RunBuffer buffer, long from, long to) {
        int file = -1;
        long slot = -1;
        while (record.scn() <= to && record.next()) {
            if (record.isEncrypted() && segments.own(record)) {
                throw refusal(
                        Reason.ENCRYPTED,
                        position,
                        record.scn(),
                        "operation " + Operation.name(record.operation()) + " is encrypted");
            } else if (segments.ownRows(record)) {
                file = record.file();
                if (record.operation() == Operation.LOAD) {
                    Xid xid = TransactionHeader.itl(NewBlock.loaded(record), 1).xid();
                    slot = xid.isOfWholeSegment()
                            ? BUILDS
                            : index.containers().slotKey(file, xid.undoSegment(), xid.slot());
                    if (slot == BUILDS && !takesBuilds && record.scn() >= from) {
                        throw Refusal.of(
                                Reason.DDL_IN_RANGE,
                                "at SCN " + record.scn()
                                        + " operation 19.1 builds the segment with its rows, as CREATE TABLE AS SELECT and MOVE do, which is no change to rows",
                                Remedy.use(Setting.TO, record.scn() - 1, ""),
                                Remedy.use(Setting.FROM, "for the changes after it"));
                    }
                }
            } else if (segments.own(record) && MarkMove.of(record) != null) {
                buffer.add(Integer.toUnsignedLong(record.dataObjectId()), record.scn(), 0);
            }
        }
        if (file < 0) {
            return;
        }
        files.add(file);
        int takesBack = 0;
        for (record.rewind(); slot < 0 && record.next(); ) {
            int operation = record.operation();
            if (operation == Operation.ADD_UNDO) {
                slot = IndexKeys.slot(
                        record.container(),
                        record.undoSegment(),
                        new UndoAddition(record.fields()).xid().slot());
            } else if (Operation.appliesUndo(operation)) {
                slot = IndexKeys.slot(
                        record.container(), record.undoSegment(), new UndoRecord(record.fields()).transactionSlot());
                takesBack = TAKES_BACK;
            }
        }
        if (slot < 0) {
            throw refusal(position, record.scn(), "rows are changed with no undo that names the transaction");
        }
        buffer.add(slot, record.scn() << SUB_SCN_BITS | record.subScn(), position << 1 | takesBack);
    }
}
