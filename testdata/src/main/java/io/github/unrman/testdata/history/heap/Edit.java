package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.history.change.ArrayLayout;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.change.RowChange;
import java.util.List;
import java.util.function.Function;

/**
 * A change to one block and its inverse, before it has an ITL entry.
 *
 * @param slot the slot whose lock the undo must restore
 * @param growth the bytes that it takes from the block
 */
record Edit(int table, int slot, int growth, Function<Kdo, List<byte[]>> redo, Function<Kdo, List<byte[]>> undo) {
    /** A directory entry, and those of the tables that a new cluster block may gain. */
    static int overhead(int table) {
        return 2 + 4 * (table + 1);
    }

    static Edit insert(int table, int slot, Piece piece) {
        int growth = Piece.charge(piece.length()) + overhead(table);
        return new Edit(table, slot, growth, kdo -> kdo.insert(slot, piece), kdo -> kdo.delete(slot));
    }

    static Edit insertMany(List<Integer> slots, List<Piece> pieces) {
        return new Edit(
                0, slots.get(0), growthOf(pieces), kdo -> kdo.insertMany(slots, pieces), kdo -> kdo.deleteMany(slots));
    }

    static int growthOf(List<Piece> pieces) {
        return pieces.stream()
                .mapToInt(piece -> Piece.charge(piece.length()) + overhead(0))
                .sum();
    }

    static Edit delete(int table, int slot, Piece piece) {
        return new Edit(table, slot, 0, kdo -> kdo.delete(slot), kdo -> kdo.insert(slot, piece));
    }

    static Edit lock(int table, int slot) {
        return new Edit(table, slot, 0, kdo -> kdo.lock(slot), kdo -> kdo.lock(slot));
    }

    /** Changes nothing. Its undo logs more columns of the row. */
    static Edit logColumns(int table, int slot) {
        return new Edit(
                table, slot, 0, kdo -> kdo.other(RowChange.LOG_COLUMNS), kdo -> kdo.other(RowChange.LOG_COLUMNS));
    }

    static Edit changeNext(int table, int slot, long from, long to) {
        return new Edit(table, slot, 0, kdo -> kdo.changeNext(slot, to), kdo -> kdo.changeNext(slot, from));
    }

    static Edit overwrite(int table, int slot, Piece from, Piece to) {
        return new Edit(
                table, slot, growth(from, to), kdo -> kdo.overwrite(slot, to), kdo -> kdo.overwrite(slot, from));
    }

    static Edit update(int table, int slot, Piece from, Piece to, List<Integer> columns, boolean rowFormat) {
        return new Edit(
                table,
                slot,
                growth(from, to),
                kdo -> kdo.update(slot, from, to, columns, rowFormat),
                kdo -> kdo.update(slot, to, from, columns, rowFormat));
    }

    /** The rows must all have the same lock. */
    static Edit updateMany(int table, List<ArrayLayout.Row> from, List<ArrayLayout.Row> to, int column, int width) {
        return new Edit(
                table,
                from.get(0).slot(),
                0,
                kdo -> kdo.dialect().arrays().write(kdo, to, column, width),
                kdo -> kdo.dialect().arrays().write(kdo, from, column, width));
    }

    private static int growth(Piece from, Piece to) {
        return Math.max(0, Piece.charge(to.length()) - Piece.charge(from.length()));
    }
}
