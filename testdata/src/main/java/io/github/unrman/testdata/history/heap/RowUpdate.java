package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.change.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;

/** Updates a row in its pieces if they have room, and otherwise moves it behind its head. */
final class RowUpdate {
    private static final int MOST_COLUMNS = 255;

    private record Step(Chain.Link link, Edit edit, int column) {}

    private final Heap heap;
    private final Transaction transaction;
    private final Chain chain;
    private final SortedMap<Integer, byte[]> values;
    private final SplittableRandom random;
    private final RowStatement statement;

    RowUpdate(Heap heap, Transaction transaction, Chain chain, SortedMap<Integer, byte[]> values) {
        this.heap = heap;
        this.transaction = transaction;
        this.chain = chain;
        this.values = values;
        random = transaction.instance().random();
        byte[][] identity = Arrays.copyOf(chain.cells(), Math.max(1, heap.keyColumns()));
        statement = new RowStatement(
                heap,
                transaction,
                new Supplement(heap.dialect(), Supplement.UPDATE, chain.head().address(), identity));
    }

    void run() {
        List<Step> steps = stepsInPlace();
        // Without supplemental logging, only this lock tells one update from the next.
        boolean skipsLock = heap.dialect().supplemental()
                && !steps.isEmpty()
                && transaction.holds(
                        heap.page(heap.blockOf(chain.head().address())).itls(),
                        chain.head().piece().lock());
        if (!skipsLock
                && (steps.isEmpty()
                        || steps.get(0).link().address() != chain.head().address())) {
            heap.lock(transaction, chain.head().address());
        }
        if (steps.isEmpty()) {
            move();
        } else if (heap.dialect().supplemental() && chain.links().size() > 1 && random.nextBoolean()) {
            // Pieces whose columns are only logged take the marks of the update's first and last change.
            steps = new ArrayList<>(steps);
            Chain.Link tail = chain.links().get(chain.links().size() - 1);
            if (steps.get(0).link().address() != chain.head().address()) {
                steps.add(
                        0,
                        new Step(
                                chain.head(),
                                Edit.logColumns(heap.table(), chain.head().slot()),
                                0));
            } else if (steps.get(steps.size() - 1).link().address() != tail.address()) {
                steps.add(new Step(tail, Edit.logColumns(heap.table(), tail.slot()), tail.firstColumn()));
            }
        }
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            statement.change(heap.blockOf(step.link().address()), step.edit(), step.column(), i == steps.size() - 1);
        }
    }

    /** None if a piece would outgrow its block, or a changed column lies in two pieces. */
    private List<Step> stepsInPlace() {
        List<Step> steps = new ArrayList<>();
        for (Chain.Link link : chain.links()) {
            Piece piece = link.piece();
            int end = piece.is(RowPiece.LAST) ? Integer.MAX_VALUE : link.firstColumn() + piece.cells().length;
            SortedMap<Integer, byte[]> own = values.subMap(link.firstColumn(), end);
            if (own.isEmpty()) {
                continue;
            }
            byte[][] cells = changed(piece.cells(), own, link.firstColumn());
            if ((piece.is(RowPiece.INTO_NEXT) && own.containsKey(end - 1))
                    || own.lastKey() - link.firstColumn() >= MOST_COLUMNS) {
                return List.of();
            }
            // Oracle was seen to drop the NULLs that an update leaves at the end, but may not always.
            boolean trim = piece.is(RowPiece.LAST)
                    && (piece.is(RowPiece.FIRST) || cells[0] != null)
                    && own.containsKey(link.firstColumn() + piece.cells().length - 1)
                    && random.nextBoolean();
            Piece updated = piece.holding(trim ? RowPiece.whole(cells).cells() : cells);
            List<Integer> columns = own.keySet().stream()
                    .map(column -> column - link.firstColumn())
                    .toList();
            boolean consecutive = own.lastKey() - own.firstKey() + 1 == own.size();
            boolean sameColumns = cells.length == piece.cells().length
                    && updated.cells().length == cells.length
                    && columns.get(columns.size() - 1) < cells.length;
            Edit edit = Edit.update(
                    heap.table(),
                    link.slot(),
                    piece,
                    updated,
                    columns,
                    consecutive && random.nextInt(3) == 0 && sameColumns);
            if (!fits(link, edit)) {
                return List.of();
            }
            steps.add(new Step(link, edit, own.firstKey()));
        }
        return steps;
    }

    private void move() {
        Chain.Link link = chain.head();
        Piece head = link.piece();
        RowPiece row = heap.stored(changed(chain.cells(), values, 0));
        List<RowPiece> pieces = heap.cut(row);

        Piece staying = Piece.of(heap.member(pieces.get(0)), head.keySlot(), 0, 0);
        // The key of a migrated cluster member is no longer in its head's block.
        boolean stays = random.nextBoolean()
                && (heap.keyColumns() == 0 || head.is(RowPiece.FIRST))
                && fits(link, Edit.overwrite(heap.table(), link.slot(), head, staying));
        long next = stays
                ? statement.insertPieces(pieces, 1, 0)
                : statement.insertPieces(heap.cut(row.without(RowPiece.HEAD)), 0, link.address(), chain.key());
        for (Chain.Link old : chain.links().subList(1, chain.links().size())) {
            statement.change(old, Edit.delete(heap.table(), old.slot(), old.piece()), false);
        }
        Piece forwarding = Piece.of(heap.member(new RowPiece(RowPiece.HEAD, new byte[0][])), head.keySlot(), 0, next);
        Edit edit = stays || head.is(RowPiece.FIRST)
                ? Edit.overwrite(heap.table(), link.slot(), head, stays ? staying.leadingTo(next) : forwarding)
                : Edit.changeNext(heap.table(), link.slot(), head.next(), next);
        statement.change(link, edit, true);
    }

    private boolean fits(Chain.Link link, Edit edit) {
        return transaction.room(heap.page(heap.blockOf(link.address()))) >= edit.growth();
    }

    static byte[][] changed(byte[][] cells, SortedMap<Integer, byte[]> values, int firstColumn) {
        int width = cells.length;
        for (Map.Entry<Integer, byte[]> value : values.entrySet()) {
            width = value.getValue().length == 0 ? width : Math.max(width, value.getKey() - firstColumn + 1);
        }
        byte[][] result = Arrays.copyOf(cells, width);
        values.forEach((column, value) -> {
            if (column - firstColumn < result.length) {
                result[column - firstColumn] = value.length == 0 ? null : value;
            }
        });
        return result;
    }
}
