package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceCheck;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.RowId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the cells of one table's rows, block after block, and passes them on in batches. */
public final class RowWalker {
    private static final int ROLE = RowPiece.HEAD | RowPiece.DELETED;

    private final RowShape shape;
    private final RowStep[] steps;
    private final RowSink sink;
    private final Cells cells;
    private final ChainReader chains;
    private final @Nullable AbreastWalker abreast;
    private final int wholeRowFlag;

    /** The pieces that were last looked at ahead of their walk, and where their bytes were copied to. */
    private @Nullable Pieces ahead;

    private int aheadBase;

    public RowWalker(RowShape shape, List<RowStep> steps, RowSink sink) {
        this.shape = shape;
        this.steps = steps.toArray(new RowStep[0]);
        this.sink = sink;
        cells = new Cells(shape.wanted());
        chains = new ChainReader(shape, cells, steps);
        abreast = steps.isEmpty() && !shape.clustered() ? new AbreastWalker(cells, shape.width()) : null;
        wholeRowFlag = RowPiece.WHOLE_ROW | (shape.clustered() ? RowPiece.CLUSTER_MEMBER : 0);
    }

    public RowShape shape() {
        return shape;
    }

    /** The most columns that a row so far has stored, wanted or not. */
    public int widest() {
        return chains.widest();
    }

    /** Starts on a block's stored pieces before they are checked, and tells the check where the rows it found end. */
    public PieceCheck.Measured lookAhead(Pieces stored) {
        forgetAhead();
        if (abreast == null || stored.tables().length != 1 || shape.table() != 0) {
            return PieceCheck.Measured.NONE;
        }
        int[] slots = stored.slots(0);
        if (slots.length > cells.capacity() - cells.rows()) {
            flush();
        }
        ahead = stored;
        aheadBase = copyAndFind(stored, 0, true);
        return new PieceCheck.Measured(abreast.nextSlot(), abreast.ends());
    }

    private void forgetAhead() {
        if (ahead != null && abreast != null) {
            abreast.drop();
            cells.release(aheadBase);
            ahead = null;
        }
    }

    private int copyAndFind(Pieces pieces, int firstSlot, boolean exact) {
        Block bytes = pieces.bytes();
        int base = cells.append(bytes.data(), bytes.offset(), bytes.size());
        if (abreast != null && exact) {
            abreast.find(base, bytes.size(), pieces.slots(shape.table()), firstSlot);
        }
        return base;
    }

    @SuppressWarnings("ReferenceEquality") // Pieces that were rolled back or revived are others.
    public void walk(RowOrigin origin) {
        if (ahead != origin.block().pieces() || !origin.block().isExact()) {
            forgetAhead();
        }
        int[] slots = origin.block().pieces().slots(shape.table());
        for (int slot = 0; slot < slots.length; ) {
            try {
                slot = fill(origin, slots, slot);
            } catch (MalformedBlock | Refusal e) {
                chains.abandonRow();
                throw e;
            }
            if (cells.isFull()) {
                flush();
            }
        }
    }

    public void flush() {
        forgetAhead();
        if (cells.rows() > 0) {
            sink.rows(cells);
        }
        cells.clear();
    }

    /** Adds rows until the slots end or the batch is full, and tells the next slot. */
    private int fill(RowOrigin origin, int[] slots, int firstSlot) {
        SettledBlock block = origin.block();
        int base = ahead != null ? aheadBase : copyAndFind(block.pieces(), firstSlot, block.isExact());
        ahead = null;
        int slot = firstSlot;
        if (abreast != null && block.isExact()) {
            chains.noteWholeRow(abreast.widest());
            abreast.accept(origin);
            slot = abreast.nextSlot();
        }
        return slot == slots.length || cells.rows() == cells.capacity() ? slot : fillByRow(origin, base, slots, slot);
    }

    private int fillByRow(RowOrigin origin, int base, int[] slots, int firstSlot) {
        SettledBlock block = origin.block();
        Block bytes = block.pieces().bytes();
        boolean exact = block.isExact();
        for (int slot = firstSlot; slot < slots.length; slot++) {
            int piece = slots[slot];
            int flag = piece == DataHeader.FREE ? 0 : cells.data()[base + piece] & 0xFF;
            if ((flag & ROLE) != RowPiece.HEAD) {
                continue;
            }
            long address = RowId.address(origin.rdba(), slot);
            cells.beginRow(origin.dataObjectId(), address, exact ? 0 : block.doubts(piece));
            try {
                if (flag != wholeRowFlag) {
                    chains.read(origin, piece, address);
                } else if (shape.clustered()) {
                    chains.readKey(block.pieces(), piece);
                    findColumns(bytes, base, piece, RowPiece.HEADER_SIZE + 1, shape.keyColumns());
                } else {
                    findColumns(bytes, base, piece, RowPiece.HEADER_SIZE, 0);
                }
                for (RowStep step : steps) {
                    step.complete(cells, origin.segment());
                }
                cells.endRow();
            } catch (LostRow e) {
                chains.abandonRow();
                sink.lost(RowId.text(origin.dataObjectId(), address), e);
            }
            // Waiting for the block's end spares copying it again, unless rows have grown beyond it.
            if (cells.rows() == cells.capacity() || (cells.size() > base + bytes.size() && cells.isFull())) {
                return slot + 1;
            }
        }
        return slots.length;
    }

    /** A whole row, in place. */
    private void findColumns(Block bytes, int base, int piece, int headerSize, int firstPosition) {
        byte[] data = cells.data();
        long[][] columns = cells.columns();
        int row = cells.rows();
        int stored = firstPosition + (data[base + piece + RowPiece.COLUMN_COUNT] & 0xFF);
        chains.noteWholeRow(stored);
        int end = Math.min(stored, columns.length);
        cells.widen(end);
        int at = base + piece + headerSize;
        for (int position = firstPosition; position < end; position++) {
            int length = data[at++] & 0xFF;
            if (length > RowPiece.MAX_SHORT_LENGTH) {
                if (length == RowPiece.NULL) {
                    int more = Math.min(end - position, RowPiece.nullsAt(data, at - 1)) - 1;
                    position += more;
                    at += more;
                    continue;
                }
                length = RowPiece.valueLength(bytes, at - 1 - base);
                at += 2;
                requireInside(bytes, at + length - base);
            }
            columns[position][row] = Span.of(at, length);
            at += length;
        }
        requireInside(bytes, at - base);
    }

    private static void requireInside(Block bytes, int end) {
        Expect.that(end <= bytes.size(), "a row runs past the end of the block", end);
    }
}
