package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.TransactionHeader;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.space.HeapSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** INSERT with the APPEND hint: whole blocks above the high-water mark, with no undo, which the commit uncovers. */
public final class DirectLoad {
    private final Heap heap;
    private final Transaction transaction;
    private final Journal journal;
    private final boolean logged;
    private final List<Block> written = new ArrayList<>();
    private int blocks;

    public DirectLoad(Heap heap, Transaction transaction, boolean logged) {
        this.heap = heap;
        this.transaction = transaction;
        this.logged = logged;
        journal = transaction.instance().journal();
        heap.space().formatBelowMark(journal);
        transaction.start();
    }

    /** Writes one block of short rows, and returns their addresses. */
    public List<Long> addBlock(List<byte[][]> rows) {
        HeapSpace space = heap.space();
        Block block = space.aboveMark(journal, blocks);
        written.add(block);
        blocks++;
        Bytes image = new Bytes(block.bytes().format(), new byte[block.bytes().length()]);
        Page.format(
                image,
                space.dataObjectId(),
                space.bitmapOf(block.address()),
                3,
                journal.clock().scn());
        Page page = new Page(image, heap.dialect().rows());
        page.itls().take(1, transaction.xid(), Uba.NONE);
        List<Long> addresses = new ArrayList<>();
        for (byte[][] cells : rows) {
            page.put(0, addresses.size(), Piece.of(heap.stored(cells), 0, 0, 0));
            addresses.add(RowAddress.of(block.address(), addresses.size()));
        }
        page.write();
        byte[] body = image.range(
                BlockFormat.HEADER_BYTES, image.length() - BlockFormat.HEADER_BYTES - BlockFormat.TAIL_BYTES);
        Consumer<Bytes> effect = bytes -> bytes.put(BlockFormat.HEADER_BYTES, body);
        Vector vector = logged
                ? space.target(block).change(19, 1, effect, body, new byte[] {BlockType.DATA})
                : space.target(block).change(19, 2, effect, heap.dialect().words(1));
        journal.log(vector.formatting(BlockType.DATA));
        return addresses;
    }

    /** Raises the mark over the blocks so far. To be run at the latest as the transaction commits. */
    public void publish() {
        if (blocks > 0) {
            heap.space().publish(journal, blocks);
            blocks = 0;
        }
    }

    /** Empties the blocks that are below the mark, as a rollback must: Oracle's own readers would take them for committed. */
    public void takeBack() {
        for (Block block : written.subList(0, written.size() - blocks)) {
            heap.space().format(journal, block.address(), TransactionHeader.TABLE);
        }
    }
}
