package io.github.unrman.redo.change;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.LeafUndo;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import io.github.unrman.model.RowId;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.replay.DataReplay;
import io.github.unrman.redo.replay.ReplayContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what a slot held just before some record, from the backup and the logs. It serves one thread. */
final class PieceHistory implements AutoCloseable {
    private static final int CACHED_BLOCKS = 256;

    /** A block that had to be replayed from its start over so many changes is likely to be again. */
    private static final int LONG_REPLAY = 4;

    /** A step's place in the life of a block: the changes up to its SCN, of which {@code end} came before it. */
    private record Place(long key, @Nullable Datafile stored, int rdba, BlockChanges changes, int end) {}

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

    /**
     * A block, and if it is newer than wanted the steps to take back from it, the latest first.
     *
     * @param replayed how many changes it took from the block's start, or 0 if an earlier replay could go on
     */
    private record Version(DataReplay replay, List<Step> later, int replayed) {}

    private final Recovery recovery;
    private final BlockSource backup;
    private final RedoIndex index;
    private final ChangedSegments segments;
    private final Map<Integer, Datafile> files = new HashMap<>();
    private final @Nullable Cursor[] cursors = new Cursor[CACHED_BLOCKS];
    private final PiecesAhead ahead = new PiecesAhead();

    PieceHistory(Recovery recovery, ChangedSegments segments) {
        this.recovery = recovery;
        backup = recovery.backup();
        index = recovery.index();
        this.segments = segments;
        recovery.recoverable().forEach(file -> files.put(file.number(), file));
        Arrays.stream(segments.dataObjectIds()).forEach(index::expect);
    }

    /** The table's number in its blocks. */
    int table() {
        return segments.layout().table();
    }

    boolean isOfCluster() {
        return segments.layout().storage() == Storage.CLUSTERED;
    }

    /** The piece at an address in the step's segment, before the step's record. Null if there is none, or it is not known. */
    @Nullable
    PieceContent before(Step step, long address) {
        return piece(step, table(), address);
    }

    /** A step's change or its inverse with plain rows. Compressed ones need their block's symbols and column order. */
    RowChange plain(Step step, RowChange change) {
        if (isOfCluster() || change.changesNoPiece() || change.table() == 0) {
            return change;
        }
        Version version = versionFor(step, step.rdba());
        if (version == null
                || version.later().stream().anyMatch(later -> !later.rows().isUnderstoodAs(later.operation()))) {
            throw new MalformedBlock("it changes a compressed row, and nothing shows its block's symbols at that time");
        }
        return version.replay().plain(change);
    }

    /** A row with its cluster's key, if it has one, as that was before the step's record. */
    WholeRow withKey(Step step, WholeRow row) {
        if (!isOfCluster()) {
            return row;
        }
        PieceContent key = piece(step, 0, row.keyAddress());
        if (key == null || !key.has(RowPiece.CLUSTER_KEY)) {
            throw new MalformedBlock(WholeRow.NOT_WHOLE);
        }
        return row.after(key.columns(), segments.layout().keyColumns());
    }

    /** An entry of the step's leaf before the step's record. Null if there is none, or it is not known. */
    @Nullable
    LeafEntry entry(Step step, Block key) {
        Version version = versionFor(step, step.rdba());
        if (version == null) {
            return null;
        }
        Leaf leaf = version.replay().leaf();
        int place = leaf.find(key);
        LeafEntry entry = place < 0 ? null : leaf.entries().get(place);
        // Each undo holds the old values, so one that a rollback has applied already does no harm.
        for (Step later : version.later()) {
            if (entry != null && !later.takesBack()) {
                LeafUndo undo = leafInverse(later);
                if (leaf.shape().keys(undo.keys()).stream()
                        .anyMatch(each -> leaf.shape().compare(each, key) == 0)) {
                    entry = switch (undo.operation()) {
                        case Operation.PURGE_ENTRY -> null;
                        case Operation.DELETE_ENTRY -> entry.with(LeafEntry.State.DELETED, 0);
                        case Operation.RESTORE_ENTRY -> entry.with(LeafEntry.State.LIVE, 0);
                        default -> entry.after(undo.operation(), undo.values());
                    };
                }
            }
        }
        return entry;
    }

    @Override
    public void close() {
        ahead.close();
    }

    private @Nullable PieceContent piece(Step step, int table, long address) {
        Place place = placeOf(step, RowId.rdba(address));
        if (place == null) {
            return null;
        }
        PieceContent piece = ahead.before(place.key, step.dataObjectId(), place.end, table, RowId.slot(address));
        Version version = piece == null ? versionAt(place, step) : null;
        if (version == null || !rewind(version)) {
            return piece;
        }
        piece = version.replay().rows().piece(table, RowId.slot(address));
        if (version.replayed() >= LONG_REPLAY) {
            BlockChanges all =
                    index.dataChanges(step.dataObjectId(), place.key, recovery.firstScn() - 1, recovery.lastScn());
            if (ahead.wants(place.key, place.end, all)) {
                cursors[Math.floorMod(place.key, CACHED_BLOCKS)] = null;
                ahead.keep(place.key, version.replay(), place.end, all);
            }
        }
        return piece;
    }

    private @Nullable Version versionFor(Step step, int rdba) {
        Place place = placeOf(step, rdba);
        return place == null ? null : versionAt(place, step);
    }

    private @Nullable Place placeOf(Step step, int rdba) {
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
                && !step.place().follows(changes, end - 1)) {
            end--;
        }
        return new Place(key, stored, rdba, changes, end);
    }

    private @Nullable Version versionAt(Place place, Step step) {
        long key = place.key;
        Datafile stored = place.stored;
        BlockChanges changes = place.changes;
        int end = place.end;
        int replayed = 0;
        Cursor cursor = cursors[Math.floorMod(key, CACHED_BLOCKS)];
        int made = changes.lastNewBefore(end);
        if (cursor == null || cursor.key != key || cursor.next > end || cursor.next <= made) {
            if (made >= 0) {
                cursor = new Cursor(key, DataReplay.from(changes.change(made), surroundings(key)), made + 1);
            } else {
                Block copy = stored == null
                        ? null
                        : backup.read(stored, stored.header().blockNumber(place.rdba));
                if (copy == null || CacheHeader.isEncrypted(copy)) {
                    return null;
                }
                cursor = new Cursor(
                        key, DataReplay.from(copy, surroundings(key)), changes.countUpTo(BlockVersion.of(copy)));
                if (CacheHeader.scn(copy) >= step.place().scn()) {
                    return fromLateCopy(cursor.replay, key, BlockVersion.of(copy), end, step);
                }
            }
            cursors[Math.floorMod(key, CACHED_BLOCKS)] = cursor;
            replayed = end - cursor.next;
        }
        for (; cursor.next < end; cursor.next++) {
            cursor.replay.apply(changes.change(cursor.next));
        }
        return cursor.replay.dataObjectId() == step.dataObjectId()
                ? new Version(cursor.replay, List.of(), replayed)
                : null;
    }

    /** The inverse of a step. Null if it is not all in the logs. */
    @Nullable
    RowChange inverse(Step step) {
        UndoRecord record = wholeUndo(step);
        return record != null && record.isRowChange() && record.rowChange().rdba() == step.rdba()
                ? record.rowChange()
                : null;
    }

    LeafUndo leafInverse(Step step) {
        UndoRecord record = wholeUndo(step);
        if (record == null || record.operation() != Operation.UNDO_ENTRY) {
            throw new MalformedBlock("its undo, which has the key, is not in the logs");
        }
        return record.leafUndo();
    }

    /** Puts it together if it was split over undo blocks. */
    private @Nullable UndoRecord wholeUndo(Step step) {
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
        return record;
    }

    private ReplayContext surroundings(long key) {
        return new ReplayContext(backup, index, IndexKeys.fileOf(key), Scn.NONE);
    }

    /**
     * For a copy that was made at or after a step. Null if the logs do not lead back from it.
     *
     * @param kept how many of the block's changes came before the step
     */
    private @Nullable Version fromLateCopy(DataReplay copy, long key, long version, int kept, Step step) {
        BlockChanges changes = index.dataChanges(step.dataObjectId(), key, recovery.firstScn() - 1, recovery.lastScn());
        int applied = changes.countUpTo(version);
        if (BlockVersion.scn(version) > recovery.lastScn()
                || copy.dataObjectId() != step.dataObjectId()
                || changes.lastNewBefore(applied) >= kept) {
            return null;
        }
        for (int next = applied; next < kept; next++) {
            copy.apply(changes.change(next));
        }
        List<Step> later = new ArrayList<>();
        for (int number = applied - 1; number >= kept; number--) {
            long after = changes.versionAfter(number);
            later.addAll(Step.of(
                    changes.change(number).rewind(),
                    changes.position(number),
                    change -> segments.anyRows(change)
                            && IndexKeys.block(change.file(), change.rdba()) == key
                            && change.versionAfter() == after));
        }
        later.removeIf(Step::isSupplemental);
        return new Version(copy, later, 0);
    }

    /**
     * Takes the later steps back with the undo that was logged, and tells whether all of that is at hand. Rows that other
     * transactions held at the time may come out wrong, but the step cannot have changed those.
     */
    private boolean rewind(Version version) {
        // By ITL entry: a rollback and the change that it took back cancel out.
        Map<Integer, Integer> takenBack = new HashMap<>();
        for (Step later : version.later()) {
            int itl = later.rows().itl();
            if (later.takesBack() || takenBack.getOrDefault(itl, 0) > 0) {
                takenBack.merge(itl, later.takesBack() ? 1 : -1, Integer::sum);
                continue;
            }
            RowChange inverse = inverse(later);
            if (inverse == null) {
                return false;
            }
            version.replay().rows().apply(version.replay().plain(inverse), later.rows());
        }
        return true;
    }
}
