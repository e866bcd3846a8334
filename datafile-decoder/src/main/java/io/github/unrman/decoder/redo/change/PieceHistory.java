package io.github.unrman.decoder.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.Operation;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.redo.index.BlockChanges;
import io.github.unrman.decoder.redo.index.Keys;
import io.github.unrman.decoder.redo.index.RedoIndex;
import io.github.unrman.decoder.redo.replay.DataReplay;
import io.github.unrman.decoder.redo.replay.Surroundings;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.RowId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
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

    private final BlockSource backup;
    private final RedoIndex index;
    private final ChangedSegments segments;
    private final Map<Integer, Datafile> files = new HashMap<>();
    private final @Nullable Cursor[] cursors = new Cursor[CACHED_BLOCKS];

    PieceHistory(BlockSource backup, List<Datafile> recoverable, RedoIndex index, ChangedSegments segments) {
        this.backup = backup;
        this.index = index;
        this.segments = segments;
        recoverable.forEach(file -> files.put(file.number(), file));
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
        long key = Keys.block(file, rdba);
        BlockChanges changes = index.dataChanges(
                step.dataObjectId(),
                key,
                stored == null ? 0 : stored.header().checkpoint().scn(),
                step.place().scn());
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
            cursor = made >= 0
                    ? new Cursor(key, DataReplay.from(changes.change(made), surroundings(key)), made + 1)
                    : start(key, stored, changes, step.place());
            cursors[place] = cursor;
        }
        if (cursor == null) {
            return null;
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
                    Keys.block(undo.file(), record.previousBlock()),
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

    private Surroundings surroundings(long key) {
        return new Surroundings(backup, index, Keys.fileOf(key), Scn.NONE);
    }

    private @Nullable Cursor start(long key, @Nullable Datafile stored, BlockChanges changes, Place place) {
        Block block =
                stored == null ? null : backup.read(stored, stored.header().blockNumber((int) key));
        if (block == null || CacheHeader.scn(block) >= place.scn() || CacheHeader.isEncrypted(block)) {
            return null;
        }
        return new Cursor(key, DataReplay.from(block, surroundings(key)), changes.countUpTo(BlockVersion.of(block)));
    }
}
