package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.RowId;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.replay.DataReplay;
import io.github.unrman.redo.replay.ReplayContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what a slot held just before some record, from the backup and the logs. It serves one thread. */
final class PieceHistory {
    private static final int CACHED_BLOCKS = 256;

    /** A block, replayed up to before a change. */
    private static final class Cursor {
        final long key;
        final DataReplay replay;
        int next;

        Cursor(long key, DataReplay replay, int next) {
            this.key = key;
            this.replay = replay;
            this.next = next;
        }
    }

    private final Recovery recovery;
    private final BlockSource backup;
    private final RedoIndex index;
    private final ChangedSegments segments;
    private final Map<Integer, Datafile> files = new HashMap<>();
    private final @Nullable Cursor[] cursors = new Cursor[CACHED_BLOCKS];

    PieceHistory(Recovery recovery, ChangedSegments segments) {
        this.recovery = recovery;
        backup = recovery.backup();
        index = recovery.index();
        this.segments = segments;
        recovery.recoverable().forEach(file -> files.put(file.number(), file));
        Arrays.stream(segments.dataObjectIds()).forEach(index::expect);
    }

    /** The piece at an address in the step's segment, before the step's record. Null if there is none, or it is not known. */
    @Nullable
    PieceContent before(Step step, long address) {
        int rdba = RowId.rdba(address);
        Tablespace space = segments.tablespaces().get(step.dataObjectId());
        Datafile listed = space == null ? null : space.find(rdba);
        int file = listed == null ? step.file() : listed.number();
        Datafile stored = files.get(file);
        if (stored != null && !stored.header().holds(rdba)) {
            return null;
        }
        long key = IndexKeys.block(file, rdba);
        BlockChanges changes = index.dataChanges(
                step.dataObjectId(), key, recovery.firstScn() - 1, step.place().scn());
        int end = changes.size();
        while (end > 0
                && changes.scn(end - 1) == step.place().scn()
                && !step.place().follows(changes.change(end - 1), changes.position(end - 1))) {
            end--;
        }
        int place = Math.floorMod(key, CACHED_BLOCKS);
        Cursor cursor = cursors[place];
        int made = changes.lastNewBefore(end);
        if (cursor == null || cursor.key != key || cursor.next > end || cursor.next <= made) {
            if (made >= 0) {
                cursor = new Cursor(key, DataReplay.from(changes.change(made), surroundings(key)), made + 1);
            } else {
                Block copy = stored == null
                        ? null
                        : backup.read(stored, stored.header().blockNumber(rdba));
                if (copy == null || CacheHeader.isEncrypted(copy)) {
                    return null;
                }
                cursor = new Cursor(
                        key, DataReplay.from(copy, surroundings(key)), changes.countUpTo(BlockVersion.of(copy)));
                if (CacheHeader.scn(copy) >= step.place().scn()) {
                    return rewind(cursor.replay, key, BlockVersion.of(copy), end, step)
                            ? cursor.replay.rows().piece(0, RowId.slot(address))
                            : null;
                }
            }
            cursors[place] = cursor;
        }
        for (; cursor.next < end; cursor.next++) {
            cursor.replay.apply(changes.change(cursor.next));
        }
        return cursor.replay.dataObjectId() == step.dataObjectId()
                ? cursor.replay.rows().piece(0, RowId.slot(address))
                : null;
    }

    /** The inverse of a step, put together if it was split over undo blocks. Null if it is not all in the logs. */
    @Nullable
    RowChange inverse(Step step) {
        Step.Undo undo = step.undo();
        if (undo == null) {
            return null;
        }
        UndoRecord record = undo.record();
        for (int parts = 1; record.has(UndoRecord.SPLIT_HEAD | UndoRecord.SPLIT_MIDDLE); parts++) {
            BlockChanges changes = index.undoChanges(
                    IndexKeys.block(undo.file(), record.previousBlock()),
                    0,
                    step.place().scn());
            RedoRecord last = changes.size() == 0 ? null : changes.change(changes.size() - 1);
            if (last == null || last.operation() != Operation.ADD_UNDO || parts == UndoRecord.MAX_PARTS) {
                return null;
            }
            UndoRecord part = new UndoAddition(last.fields()).record();
            if (!part.has(UndoRecord.SPLIT_MIDDLE | UndoRecord.SPLIT_TAIL)
                    || part.transactionSlot() != record.transactionSlot()) {
                return null;
            }
            record = record.joinedWith(part);
        }
        return record.isRowChange() && record.rowChange().rdba() == step.rdba() ? record.rowChange() : null;
    }

    private ReplayContext surroundings(long key) {
        return new ReplayContext(backup, index, IndexKeys.fileOf(key), Scn.NONE);
    }

    /**
     * Brings a copy that was made at or after a step back to just before it, with the undo that was logged. Rows that
     * other transactions held then may come out wrong, but the step cannot have changed those.
     *
     * @param kept how many of the block's changes came before the step
     * @return false if that cannot be done
     */
    private boolean rewind(DataReplay copy, long key, long version, int kept, Step step) {
        BlockChanges changes = index.dataChanges(step.dataObjectId(), key, recovery.firstScn() - 1, recovery.lastScn());
        int applied = changes.countUpTo(version);
        if (BlockVersion.scn(version) > recovery.lastScn()
                || copy.dataObjectId() != step.dataObjectId()
                || changes.lastNewBefore(applied) >= kept) {
            return false;
        }
        for (int next = applied; next < kept; next++) {
            copy.apply(changes.change(next));
        }
        // By ITL entry: a rollback and the change that it took back cancel out.
        Map<Integer, Integer> takenBack = new HashMap<>();
        for (int number = applied - 1; number >= kept; number--) {
            long after = changes.versionAfter(number);
            Step later = Step.of(
                            changes.change(number).rewind(),
                            changes.position(number),
                            change -> segments.ownRows(change)
                                    && IndexKeys.block(change.file(), change.rdba()) == key
                                    && change.versionAfter() == after)
                    .stream()
                    .findFirst()
                    .orElse(null);
            if (later == null || later.isSupplemental()) {
                continue;
            }
            int itl = later.rows().itl();
            if (later.takesBack() || takenBack.getOrDefault(itl, 0) > 0) {
                takenBack.merge(itl, later.takesBack() ? 1 : -1, Integer::sum);
                continue;
            }
            RowChange inverse = inverse(later);
            if (inverse == null) {
                return false;
            }
            copy.rows().apply(inverse, later.rows());
        }
        return true;
    }
}
