package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.IndexSpace;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.Transactions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells which of the transactions that began before the logs had changed a table by then. Such a transaction is in the
 * ITL of a block that it is not seen to join. Finding that out reads the backup's whole copy of the table.
 */
final class EarlyTransactions {
    private final Recovery recovery;
    private final StepIndex steps;
    private final List<Transactions.Event> commits;

    /** The blocks in whose ITL each was seen. */
    private final Map<Xid, Set<Long>> blocks = new HashMap<>();

    EarlyTransactions(Recovery recovery, StepIndex steps, List<Transactions.Event> commits) {
        this.recovery = recovery;
        this.steps = steps;
        this.commits = commits;
        commits.forEach(commit -> blocks.put(commit.xid(), new HashSet<>()));
    }

    List<Transactions.Event> thatChanged(List<SegmentRef> segments) {
        segments.forEach(this::search);
        long backupEnd = Recovery.earliest(recovery.backup());
        // An entry that was taken over before its block was copied is left only in the undo of that.
        steps.forEachStep(recovery.firstScn(), backupEnd, step -> {
            UndoRecord undo = step.undo() == null ? null : step.undo().record();
            if (undo != null
                    && (undo.isRowChange() || undo.hasWholeKeys())
                    && undo.itlChange().operation() == ItlChange.RESTORE) {
                note(undo.itlChange().entry().xid(), IndexKeys.block(step.file(), step.rdba()));
            }
        });
        return commits.stream().filter(this::changedEarly).toList();
    }

    private boolean changedEarly(Transactions.Event commit) {
        Set<Long> unexplained = new HashSet<>(blocks.getOrDefault(commit.xid(), Set.of()));
        StepIndex.Range range = steps.of(commit.slotKey(), recovery.firstScn(), commit.scn());
        Set<Long> joined = new HashSet<>();
        for (long entry = range.first(); entry < range.end(); entry++) {
            for (Step step : steps.steps(entry)) {
                long block = IndexKeys.block(step.file(), step.rdba());
                if (step.operation() == Operation.LOAD
                        || ItlChange.read(step.content().get(0)).operation() == ItlChange.TAKE) {
                    joined.add(block);
                } else if (!joined.contains(block)) {
                    return true;
                }
            }
        }
        return !joined.containsAll(unexplained);
    }

    private void search(SegmentRef segment) {
        Datafile headerFile = segment.tablespace().fileOf(segment.headerRdba());
        BlockChanges header = recovery.index()
                .changes(
                        IndexKeys.block(headerFile.number(), segment.headerRdba()),
                        recovery.firstScn() - 1,
                        recovery.lastScn());
        for (int made = header.lastNew(); made >= 0; made = header.lastNewBefore(made)) {
            if (header.change(made).dataObjectId() == segment.dataObjectId()) {
                return;
            }
        }
        BlockSet wanted = IndexSpace.stored(recovery.backup(), segment).blocks();
        long last = commits.stream().mapToLong(Transactions.Event::scn).max().orElseThrow();
        if (steps.movedMark(segment.dataObjectId(), recovery.firstScn(), last) && header.lastNew() < 0) {
            // A parallel load keeps its extents out of the segment until it ends.
            recovery.asOf(recovery.lastScn()).map(segment, false).claims().forEach(claim -> wanted.add(claim.range()));
        }
        recovery.backup().scanAll(wanted.ranges(), new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                boolean own = TransactionHeader.isOf(TransactionHeader.TABLE, segment.dataObjectId(), block)
                        || TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), block);
                for (int entry = 1; own && entry <= TransactionHeader.itlCount(block); entry++) {
                    note(
                            TransactionHeader.itl(block, entry).xid(),
                            IndexKeys.block(file.number(), file.header().rdba(number)));
                }
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                throw Refusal.of(
                        Reason.DAMAGED, file.describe(number) + " cannot be read: " + defect, Remedy.ADD_GOOD_COPY);
            }
        });
    }

    private void note(Xid xid, long block) {
        Set<Long> seen = blocks.get(xid);
        if (seen != null) {
            seen.add(block);
        }
    }
}
