package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.CompressedForm;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.space.Busy;
import java.util.List;
import java.util.SortedMap;

/**
 * A heap with basic or OLTP compression, changed as in real redo of 19c: an update overwrites its row, or moves it to a
 * plain block. No block is compressed anew, and a row that has left its compressed block is not changed again.
 */
public record CompressedRows(Heap heap) implements RowStore {
    private static final int ROWS = CompressedForm.ROWS;

    @Override
    public long insert(Transaction transaction, byte[][] cells) {
        List<Block> blocks = heap.space().blocks();
        Block block = blocks.get(transaction.instance().random().nextInt(blocks.size()));
        Page page = heap.page(block);
        if (!page.compressed()) {
            return heap.insert(transaction, cells);
        }
        byte[] row = page.form().encode(heap.stored(cells).cells());
        int slot = page.vacancies(ROWS, 1).get(0);
        Edit edit = new Edit(
                ROWS,
                slot,
                Piece.charge(row.length) + Edit.overhead(ROWS),
                kdo -> kdo.compressed(true, slot, row),
                kdo -> kdo.delete(slot));
        statement(transaction, Supplement.INSERT, 0).change(block, edit, 0, true);
        return RowAddress.of(block.address(), slot);
    }

    @Override
    public void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values) {
        Block block = heap.blockOf(row);
        Page page = heap.page(block);
        if (!page.compressed()) {
            heap.update(transaction, row, values);
            return;
        }
        int slot = RowAddress.slot(row);
        byte[] old = whole(page, slot);
        RowPiece changed = heap.stored(RowUpdate.changed(page.compressedCells(slot), values, 0));
        byte[] stored = page.form().encode(changed.cells());
        int growth = Math.max(0, Piece.charge(stored.length) - Piece.charge(old.length));
        RowStatement statement = statement(transaction, Supplement.UPDATE, row);
        if (transaction.room(page) >= growth && transaction.instance().random().nextInt(4) > 0) {
            Edit edit = new Edit(
                    ROWS,
                    slot,
                    growth,
                    kdo -> kdo.compressed(false, slot, stored),
                    kdo -> kdo.compressed(false, slot, old));
            statement.change(block, edit, 0, true);
            return;
        }
        if (!heap.dialect().supplemental()) {
            lock(transaction, row);
        }
        long next = statement.insertPieces(heap.cut(changed.without(RowPiece.HEAD)), 0, row);
        Piece head = new Piece(RowPiece.HEAD, 0, 0, 0, next, new byte[0][]);
        Edit edit = new Edit(ROWS, slot, 0, kdo -> kdo.overwrite(slot, head), kdo -> kdo.compressed(false, slot, old));
        statement.change(block, edit, 0, true);
    }

    @Override
    public void delete(Transaction transaction, long row) {
        Page page = heap.page(heap.blockOf(row));
        if (!page.compressed()) {
            heap.delete(transaction, row);
            return;
        }
        int slot = RowAddress.slot(row);
        byte[] old = whole(page, slot);
        Edit edit = new Edit(ROWS, slot, 0, kdo -> kdo.delete(slot), kdo -> kdo.compressed(true, slot, old));
        statement(transaction, Supplement.DELETE, row).change(heap.blockOf(row), edit, 0, true);
    }

    @Override
    public void lock(Transaction transaction, long row) {
        Block block = heap.blockOf(row);
        Edit edit = Edit.lock(heap.page(block).compressed() ? ROWS : 0, RowAddress.slot(row));
        transaction.change(heap.space(), heap.objectId(), block, edit, List.of());
    }

    @Override
    public String rowId(long row) {
        return heap.rowId(row);
    }

    @Override
    public int keyColumns() {
        return 0;
    }

    @Override
    public List<Target> blocks() {
        return heap.blocks();
    }

    private RowStatement statement(Transaction transaction, int kind, long head) {
        return new RowStatement(heap, transaction, new Supplement(heap.dialect(), kind, head, new byte[0][]));
    }

    private static byte[] whole(Page page, int slot) {
        byte[] row = page.compressedRow(slot);
        if ((row[0] & RowPiece.LAST) == 0) {
            throw new Busy("the row has left its compressed block");
        }
        return row;
    }
}
