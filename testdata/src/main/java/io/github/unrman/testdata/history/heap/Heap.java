package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.ArrayLayout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.value.RowIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.IntFunction;

/**
 * The rows of a heap or clustered table, as cells in stored order.
 *
 * @param table its number in its cluster, or 0
 * @param keyColumns how many of its first columns are the cluster's key
 */
public record Heap(Dialect dialect, HeapSpace space, int objectId, int table, int keyColumns) implements RowStore {
    /** More than an empty block needs beside the cells of one piece. */
    private static final int BLOCK_OVERHEAD = 340;

    /** The rows, committed or not, whose first cells are these. */
    public List<Long> rowsStartingWith(byte[][] cells) {
        List<Long> rows = new ArrayList<>();
        for (Block block : space.blocks()) {
            Page home = page(block);
            IntFunction<Page> pages = address ->
                    address == block.address() ? home : page(space.files().block(address));
            for (long head : Chain.heads(home, table, block.address())) {
                if (Arrays.deepEquals(
                        cells,
                        Arrays.copyOf(Chain.read(pages, table, head, keyColumns).cells(), cells.length))) {
                    rows.add(head);
                }
            }
        }
        return rows;
    }

    public Chain chain(long row) {
        return Chain.read(address -> page(space.files().block(address)), table, row, keyColumns);
    }

    /** Returns the row's address. The last piece goes in first. */
    @Override
    public long insert(Transaction transaction, byte[][] cells) {
        byte[][] key = Arrays.copyOf(cells, keyColumns);
        List<RowPiece> pieces = cut(stored(cells));
        RowStatement statement =
                new RowStatement(this, transaction, new Supplement(dialect, Supplement.INSERT, 0, key));
        long next = statement.insertPieces(pieces, 1, 0);
        RowPiece head = member(pieces.get(0));
        int bytes = Edit.insert(table, 0, Piece.of(head, 0, 0, next)).growth();
        Placement.Home home = new Placement(this, transaction).home(key, bytes);
        return statement.insert(home.block(), Piece.of(head, home.keySlot(), 0, next), keyColumns, true);
    }

    /** Inserts a short row of a heap into the block of another, and returns its address. */
    public long insertBeside(Transaction transaction, long row, byte[][] cells) {
        return new RowStatement(this, transaction, new Supplement(dialect, Supplement.INSERT, 0, new byte[0][]))
                .insert(blockOf(row), Piece.of(stored(cells), 0, 0, 0), 0, true);
    }

    /** Inserts short rows of a heap into one block by one change. */
    public List<Long> insertMany(Transaction transaction, List<byte[][]> rows) {
        List<Piece> pieces =
                rows.stream().map(cells -> Piece.of(stored(cells), 0, 0, 0)).toList();
        Block block = new Placement(this, transaction).blockWithRoom(Edit.growthOf(pieces));
        List<Integer> slots = page(block).vacancies(0, rows.size());
        Supplement supplement = new Supplement(dialect, Supplement.INSERT, 0, new byte[0][]);
        transaction.change(space, objectId, block, Edit.insertMany(slots, pieces), supplement.fields(true, true, 0));
        return slots.stream().map(slot -> RowAddress.of(block.address(), slot)).toList();
    }

    @Override
    public void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values) {
        new RowUpdate(this, transaction, chain(row), values).run();
    }

    /**
     * Sets a run of columns by one array update, to values of the lengths that they have. It takes those rows that are
     * whole, store the run, and have the first such row's block and lock, and returns them.
     */
    public List<Long> updateMany(Transaction transaction, SortedMap<Long, byte[][]> values, int column) {
        List<Long> rows = new ArrayList<>();
        List<ArrayLayout.Row> from = new ArrayList<>();
        List<ArrayLayout.Row> to = new ArrayList<>();
        int first = column - keyColumns;
        int width = values.values().iterator().next().length;
        values.forEach((row, run) -> {
            Piece piece = chain(row).head().piece();
            if (piece.is(RowPiece.FIRST)
                    && piece.is(RowPiece.LAST)
                    && first + width <= piece.cells().length
                    && (rows.isEmpty()
                            || (RowAddress.block(row) == RowAddress.block(rows.get(0))
                                    && piece.lock() == from.get(0).piece().lock()))) {
                byte[][] cells = piece.cells().clone();
                System.arraycopy(run, 0, cells, first, width);
                rows.add(row);
                from.add(new ArrayLayout.Row(RowAddress.slot(row), piece));
                to.add(new ArrayLayout.Row(RowAddress.slot(row), piece.holding(cells)));
            }
        });
        if (!rows.isEmpty()) {
            transaction.change(
                    space, objectId, blockOf(rows.get(0)), Edit.updateMany(table, from, to, first, width), List.of());
        }
        return rows;
    }

    @Override
    public void delete(Transaction transaction, long row) {
        Chain chain = chain(row);
        RowStatement statement =
                new RowStatement(this, transaction, new Supplement(dialect, Supplement.DELETE, row, chain.key()));
        for (Chain.Link link : chain.links()) {
            statement.change(
                    link,
                    Edit.delete(table, link.slot(), link.piece()),
                    link.piece().is(RowPiece.LAST));
        }
    }

    /** Locks the head alone. */
    @Override
    public void lock(Transaction transaction, long row) {
        transaction.change(space, objectId, blockOf(row), Edit.lock(table, RowAddress.slot(row)), List.of());
    }

    /** The most cell bytes that one piece holds. */
    public int mostPieceBytes() {
        return space.header().bytes().length() - BLOCK_OVERHEAD;
    }

    @Override
    public List<Target> blocks() {
        return space.blocks().stream().map(space::target).toList();
    }

    @Override
    public String rowId(long row) {
        Block block = blockOf(row);
        Datafile file = block.file().datafile();
        return RowIds.text(
                space.dataObjectId(), file.bigfile() ? 0 : file.relativeNumber(), block.number(), RowAddress.slot(row));
    }

    /** The row without its key and its trailing NULLs. */
    RowPiece stored(byte[][] cells) {
        return RowPiece.whole(Arrays.copyOfRange(cells, keyColumns, cells.length));
    }

    /** The piece with the flag that a cluster gives it, if the table is in one. */
    RowPiece member(RowPiece piece) {
        return keyColumns == 0 ? piece : dialect.rows().inCluster(piece);
    }

    List<RowPiece> cut(RowPiece row) {
        return row.fits(mostPieceBytes()) ? List.of(row) : row.cut(mostPieceBytes());
    }

    Block blockOf(long address) {
        return space.files().block(RowAddress.block(address));
    }

    Page page(Block block) {
        return new Page(block.bytes(), dialect.rows());
    }
}
