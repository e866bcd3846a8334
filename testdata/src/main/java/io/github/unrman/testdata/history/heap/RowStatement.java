package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.change.Piece;
import java.util.List;

/** The changes to pieces that together make one insert, update or delete of a row. */
final class RowStatement {
    private final Heap heap;
    private final Transaction transaction;
    private final Supplement supplement;
    private boolean first = true;

    RowStatement(Heap heap, Transaction transaction, Supplement supplement) {
        this.heap = heap;
        this.transaction = transaction;
        this.supplement = supplement;
    }

    void change(Chain.Link link, Edit edit, boolean last) {
        change(heap.blockOf(link.address()), edit, link.firstColumn(), last);
    }

    void change(Block block, Edit edit, int column, boolean last) {
        transaction.change(heap.space(), heap.objectId(), block, edit, supplement.fields(first, last, column));
        first = false;
    }

    long insert(Block block, Piece piece, int column, boolean last) {
        int slot = heap.page(block).vacancies(heap.table(), 1).get(0);
        change(block, Edit.insert(heap.table(), slot, piece), column, last);
        return RowAddress.of(block.address(), slot);
    }

    /** Stores the pieces from {@code from} on, last first, and returns the address of that one, or 0. */
    long insertPieces(List<RowPiece> pieces, int from, long head) {
        return insertPieces(pieces, from, head, new byte[0][]);
    }

    /** In a cluster, the piece with the first column goes into a block that has the row's key. */
    long insertPieces(List<RowPiece> pieces, int from, long head, byte[][] key) {
        long next = 0;
        for (int i = pieces.size() - 1; i >= from; i--) {
            int column = heap.keyColumns();
            for (RowPiece earlier : pieces.subList(0, i)) {
                column += earlier.cells().length - (earlier.flags() & RowPiece.INTO_NEXT);
            }
            boolean namesHead = (pieces.get(i).flags() & RowPiece.FIRST) != 0;
            RowPiece content = heap.member(pieces.get(i));
            long headAddress = namesHead ? head : 0;
            int bytes = Edit.insert(heap.table(), 0, Piece.of(content, 0, headAddress, next))
                    .growth();
            Placement.Home home = new Placement(heap, transaction).home(namesHead ? key : new byte[0][], bytes);
            next = insert(home.block(), Piece.of(content, home.keySlot(), headAddress, next), column, false);
        }
        return next;
    }
}
