package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.NewBlock;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Cleanout;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.PieceLayout;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.PieceEditor;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies the changes of one data block, in order. A change that does not fit is a {@link MalformedBlock}.
 *
 * <p>A transaction that joins the block during the replay, and does not commit in time, is left out as it goes: it keeps
 * its rows locked, so no other change depends on its own. Only one that was in the block at the start needs undo.
 */
public final class DataReplay {
    public enum Outcome {
        COMMITTED,
        ROLLED_BACK,
        OPEN
    }

    private final Block start;
    private final ReplayContext context;
    private final BitSet leftOut = new BitSet();

    /** By ITL entry, those that have not been taken back. */
    private final Map<Integer, Deque<RowChange>> arrayUpdates = new HashMap<>();

    private long version;
    /** A direct load gives a block a version that its change does not tell. */
    private boolean versionIsBound;

    private @Nullable Itl itl;
    private @Nullable PieceEditor editor;
    private @Nullable CompressedBlock compressed;
    private @Nullable SecureFileReplay page;
    private @Nullable IndexReplay index;
    private boolean isEmpty;

    private DataReplay(Block start, long version, ReplayContext context) {
        this.start = start;
        this.version = version;
        this.context = context;
    }

    public static DataReplay from(Block stored, ReplayContext context) {
        return new DataReplay(stored, BlockVersion.of(stored), context);
    }

    /** Starts with a change that makes the block anew. */
    public static DataReplay from(RedoRecord change, ReplayContext context) {
        requireClear(change);
        if (Operation.formats(change.operation())) {
            DataReplay replay = new DataReplay(NewBlock.formatted(change), change.versionAfter(), context);
            replay.isEmpty = true;
            return replay;
        }
        Block written = switch (change.operation()) {
            case Operation.FORMAT_SECURE_FILE -> NewBlock.emptySecureFilePage(change);
            case Operation.LOAD -> NewBlock.loaded(change);
            case Operation.LOAD_SECURE_FILE -> NewBlock.secureFilePage(change);
            default -> throw new MalformedBlock("the operation is not understood");
        };
        DataReplay replay = new DataReplay(written, change.versionAfter(), context);
        replay.versionIsBound = change.operation() != Operation.FORMAT_SECURE_FILE;
        return replay;
    }

    public static void requireClear(RedoRecord change) {
        if (change.isEncrypted()) {
            throw new MalformedBlock("the redo is encrypted");
        }
    }

    public int dataObjectId() {
        return TransactionHeader.dataObjectId(start);
    }

    public void apply(RedoRecord change) {
        requireClear(change);
        long expected = change.versionBefore();
        if (expected != version && !versionIsBound && !(change.followsCommit() && expected > version)) {
            throw new MalformedBlock("it expects the block at " + BlockVersion.text(expected) + ", but the block is at "
                    + BlockVersion.text(version) + ", so a change is missing");
        }
        int operation = change.operation();
        version = change.versionAfter();
        versionIsBound = false;
        if (index != null
                || Operation.layer(operation) == Operation.INDEX_LAYER
                || TransactionHeader.is(TransactionHeader.INDEX, start)) {
            index().apply(change);
        } else if (operation == Operation.CHANGE_SECURE_FILE) {
            page = page == null ? new SecureFileReplay(start) : page;
            page.apply(change.fields());
        } else if (LobPage.ofBasicFile(start) != null) {
            throw new MalformedBlock("a BasicFile page that is written through the cache is not understood");
        } else if (operation == Operation.RECOMPRESS) {
            throw new MalformedBlock("OLTP compression packs the block anew, and no known field of the logs holds the"
                    + " symbols and the column order that later changes use");
        } else if (operation == Operation.CLEANOUT) {
            itl().cleanOut(Cleanout.read(change.firstField(), 0));
        } else if (operation == Operation.COMMIT_CLEANOUT) {
            itl().commit(change.firstField());
        } else if (Operation.layer(operation) == Operation.ROW_LAYER) {
            changeRows(change);
        } else if (operation != Operation.LINK_FREELIST) {
            throw new MalformedBlock("the operation is not understood");
        }
    }

    /** Its rows as they now are. */
    public PieceEditor rows() {
        if (editor == null) {
            Expect.that(
                    TransactionHeader.is(TransactionHeader.TABLE, start),
                    "it is not a table's block, by its type",
                    CacheHeader.type(start));
            DataHeader header = DataHeader.read(start);
            compressed = header.compressed() ? CompressedBlock.read(header) : null;
            editor = new PieceEditor(
                    compressed != null
                            ? compressed.expand()
                            : PieceLayout.plain(header, rdba -> context.holdsBlockOf(dataObjectId(), rdba)),
                    context.arraySamples());
        }
        return editor;
    }

    /** Its entries as they now are. */
    public Leaf leaf() {
        return index().entries().leaf();
    }

    /** A change to this block as it applies to {@link #rows}. */
    public RowChange plain(RowChange change) {
        rows();
        return compressed == null ? change : compressed.plain(change);
    }

    /** The block as it now is, good for reading but not for Oracle: its rows are packed, and it has no checksum. */
    public Block block() {
        if (page != null) {
            return PackedBlock.stamp(page.block(), version);
        }
        if (index != null) {
            return PackedBlock.stamp(index.block(), version);
        }
        ByteBuffer block =
                editor == null ? start.copy().buffer() : PackedBlock.of(start, itl().size(), editor.pieces());
        if (itl != null) {
            itl.write(block);
        }
        return PackedBlock.stamp(block, version);
    }

    private void changeRows(RedoRecord change) {
        List<Block> fields = change.fields();
        ItlChange entry = ItlChange.read(Fields.require(fields, 0));
        RowChange rows = RowChange.ofRedo(fields);
        if (!rows.isUnderstoodAs(change.operation())) {
            throw new MalformedBlock("the operation is not understood");
        }
        itl().cleanOut(entry.cleanouts());
        int lock = rows.itl();
        if (entry.operation() == ItlChange.TAKE
                && !entry.xid().equals(itl().get(lock).xid())) {
            take(lock, entry, rows, change);
        }
        if (leftOut.get(lock)) {
            leftOut.set(lock, entry.operation() != ItlChange.CLEAR && entry.operation() != ItlChange.RESTORE);
            return;
        }
        PieceEditor pieces = rows();
        rows = plain(rows);
        pieces.apply(rows, rows.isArrayUpdate() ? inverseOf(rows, entry, change) : null);
        if (rows.deletes() && !itl().get(lock).isCommitted()) {
            // Its lock is the only sign that there may be a row to bring back.
            for (int i = 0; i < rows.slotCount(); i++) {
                pieces.markDeleted(rows.table(), rows.slot(i), lock);
            }
        }
        switch (entry.operation()) {
            case ItlChange.TAKE, ItlChange.MOVE_UBA -> itl().moveUba(lock, entry.uba());
            case ItlChange.CLEAR -> itl().clear(lock);
            case ItlChange.RESTORE -> itl().set(lock, entry.entry());
            case ItlChange.NONE -> {}
            default -> throw new MalformedBlock("its ITL operation " + entry.operation() + " is not understood");
        }
    }

    /** An array update is read with the help of its undo or, in a rollback, of the update that it takes back. */
    private @Nullable RowChange inverseOf(RowChange update, ItlChange entry, RedoRecord change) {
        Deque<RowChange> made = arrayUpdates.computeIfAbsent(update.itl(), lock -> new ArrayDeque<>());
        if (change.fileOfUndoApplied() >= 0) {
            return made.poll();
        }
        made.push(update);
        UndoRecord undo = entry.hasUba() ? UndoAddition.find(change, entry.uba()) : null;
        return undo != null && undo.isRowChange() && !undo.has(UndoRecord.SPLIT_HEAD) ? undo.rowChange() : null;
    }

    private void take(int lock, ItlChange entry, RowChange first, RedoRecord change) {
        Outcome outcome = context.outcome(entry.xid(), change);
        // A rollback is put off in a tablespace that is offline, so it is left out too. But others may use its cluster
        // keys.
        boolean ended = outcome == Outcome.COMMITTED || (outcome == Outcome.ROLLED_BACK && isOfCluster(first));
        arrayUpdates.remove(lock);
        leftOut.set(lock, !ended);
        if (ended) {
            // The entry counts as committed from here on, so the locks that its last owner left do no harm.
            itl().setCommitted(lock, entry.xid(), entry.uba());
        } else if (!itl().get(lock).isUnused()) {
            itl().clear(lock);
        }
    }

    private boolean isOfCluster(RowChange change) {
        return rows().pieces().tables().length > 1
                || (change.operation() == RowChange.INSERT
                        && change.compressedPiece() == null
                        && change.piece().has(RowPiece.CLUSTER_KEY));
    }

    private IndexReplay index() {
        if (index == null) {
            // A block that was formatted for a segment with free lists does not tell its kind.
            Expect.that(
                    TransactionHeader.is(TransactionHeader.INDEX, start) || (isEmpty && editor == null),
                    "it is not an index block, by its type",
                    CacheHeader.type(start));
            index = new IndexReplay(start, isEmpty, context);
        }
        return index;
    }

    private Itl itl() {
        if (itl == null) {
            Expect.that(
                    CacheHeader.type(start) == BlockType.DATA,
                    "it is not a data block, by its type",
                    CacheHeader.type(start));
            itl = new Itl(start);
        }
        return itl;
    }
}
