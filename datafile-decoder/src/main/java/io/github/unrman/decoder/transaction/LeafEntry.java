package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.undo.EntryValues;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.row.Pieces;
import java.nio.ByteBuffer;

/** An entry of an index leaf, taken apart. Its data or its piece, or both, are empty. */
public record LeafEntry(State state, int lock, Block data, Block key, Block piece) {
    public enum State {
        LIVE,
        DELETED,
        /** Deleted, and Oracle may have taken it out of the leaf without logging that. */
        MAYBE_PURGED
    }

    /** Reads one up to the end of its key. */
    public static LeafEntry read(LeafShape shape, Block bytes, int at) {
        int lock = bytes.u8(at + IndexBlock.ENTRY_LOCK);
        State state = (bytes.u8(at) & IndexBlock.ENTRY_DELETED) == 0
                ? State.LIVE
                : lock == 0 ? State.MAYBE_PURGED : State.DELETED;
        int data = at + IndexBlock.ENTRY_DATA;
        return new LeafEntry(
                state,
                lock,
                bytes.slice(data, shape.dataSize()),
                shape.key(bytes, data + shape.dataSize()),
                bytes.slice(0, 0));
    }

    /** The row piece that starts here. */
    public static Block pieceAt(Block bytes, int at) {
        int flag = bytes.u8(at);
        Expect.that(
                (flag & ~(RowPiece.WHOLE_ROW | RowPiece.CONTINUES_IN_NEXT | RowPiece.DELETED)) == 0
                        && (flag & RowPiece.HEAD) != 0,
                "an index entry holds no row, by its flag",
                flag);
        return bytes.slice(at, RowPiece.end(bytes, at) - at);
    }

    public boolean isLive() {
        return state == State.LIVE;
    }

    public int size() {
        return IndexBlock.ENTRY_DATA + data.size() + key.size() + piece.size();
    }

    public LeafEntry with(State newState, int newLock) {
        return new LeafEntry(newState, newLock, data, key, piece);
    }

    public LeafEntry holding(Block newPiece) {
        return new LeafEntry(state, lock, data, key, newPiece);
    }

    LeafEntry behind(Block prefix) {
        ByteBuffer whole = key.allocate(prefix.size() + key.size());
        whole.put(prefix.data(), prefix.offset(), prefix.size()).put(key.data(), key.offset(), key.size());
        return new LeafEntry(state, lock, data, Block.of(whole), piece);
    }

    /** After an operation of redo or undo that deletes, restores or updates it. */
    public LeafEntry after(int operation, EntryValues values) {
        return switch (operation) {
            case Operation.DELETE_ENTRY, Operation.PURGE_ENTRY -> turn(true, State.DELETED);
            case Operation.RESTORE_ENTRY -> turn(false, State.LIVE);
            // With no data it only locks the entry.
            case Operation.UPDATE_ENTRY_DATA ->
                data.size() == 0 || values.fields().isEmpty() ? this : withData(values.whole());
            case Operation.UPDATE_ENTRY_PIECE -> withPiece(values.whole());
            case Operation.UPDATE_ENTRY_COLUMNS -> withColumns(values);
            default -> throw new MalformedBlock("index operation " + Operation.name(operation) + " is not understood");
        };
    }

    private LeafEntry turn(boolean fromLive, State to) {
        Expect.that(isLive() == fromLive, "an index entry is deleted or restored twice", lock);
        return with(to, lock);
    }

    private LeafEntry withData(Block newData) {
        Expect.that(newData.size() == data.size(), "an index entry's data changes its size", newData.size());
        return new LeafEntry(state, lock, newData, key, piece);
    }

    private LeafEntry withPiece(Block field) {
        Expect.that(
                pieceAt(field, 0).size() == field.size(), "an index entry's row does not fill its field", field.size());
        return holding(field);
    }

    private LeafEntry withColumns(EntryValues values) {
        PieceContent old = PieceContent.read(pieceAt(piece, 0), 0);
        PieceEditor editor = new PieceEditor(new Pieces(piece.slice(0, 0), new int[0][]));
        editor.write(
                0, 0, new PieceContent(old.flag(), old.lock(), 0, old.nextAddress(), 0, values.columns(old.columns())));
        return holding(editor.pieces().bytes());
    }
}
