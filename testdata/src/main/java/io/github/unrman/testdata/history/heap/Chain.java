package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The pieces of one row, head first, as the blocks hold them. */
public record Chain(List<Chain.Link> links, byte[][] key) {
    /** {@code firstColumn} is the place in the whole row, from 0, of the piece's first cell. */
    public record Link(long address, Piece piece, int firstColumn) {
        int slot() {
            return RowAddress.slot(address);
        }
    }

    /** {@code pages} gives the tablespace's blocks by address. */
    public static Chain read(IntFunction<Page> pages, int table, long head, int keyColumns) {
        Piece piece = pages.apply(RowAddress.block(head)).piece(table, RowAddress.slot(head));
        List<Link> links = new ArrayList<>(List.of(new Link(head, piece, keyColumns)));
        int column = keyColumns;
        while (!piece.is(RowPiece.LAST)) {
            column += piece.cells().length - (piece.is(RowPiece.INTO_NEXT) ? 1 : 0);
            long address = piece.next();
            piece = pages.apply(RowAddress.block(address)).piece(table, RowAddress.slot(address));
            links.add(new Link(address, piece, column));
        }
        if (keyColumns == 0) {
            return new Chain(links, new byte[0][]);
        }
        Link first = links.get(links.get(0).piece().is(RowPiece.FIRST) ? 0 : 1);
        Piece key = pages.apply(RowAddress.block(first.address()))
                .piece(0, first.piece().keySlot());
        return new Chain(links, Arrays.copyOf(key.cells(), keyColumns));
    }

    /** The addresses of the rows of one table that start in a block. */
    public static List<Long> heads(Page page, int table, int block) {
        return IntStream.range(0, page.slots(table))
                .filter(slot ->
                        page.holds(table, slot) && page.piece(table, slot).is(RowPiece.HEAD))
                .mapToObj(slot -> RowAddress.of(block, slot))
                .toList();
    }

    public Link head() {
        return links.get(0);
    }

    /** The whole row, key columns first. */
    public byte[][] cells() {
        List<byte[]> cells = new ArrayList<>(Arrays.asList(key));
        for (Link link : links) {
            int first = cells.size();
            cells.addAll(Arrays.asList(link.piece().cells()));
            if (link.piece().is(RowPiece.FROM_PREVIOUS)) {
                byte[] front = cells.get(first - 1);
                byte[] back = cells.remove(first);
                cells.set(
                        first - 1,
                        ByteBuffer.allocate(front.length + back.length)
                                .put(front)
                                .put(back)
                                .array());
            }
        }
        return cells.toArray(byte[][]::new);
    }
}
