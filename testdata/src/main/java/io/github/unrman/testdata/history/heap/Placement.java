package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds blocks for a table's new pieces. */
record Placement(Heap heap, Transaction transaction) {
    private static final int LATEST_TRIED = 4;
    private static final int OTHERS_TRIED = 3;
    private static final int MOST_KEYS = 250;
    /** A key's header, its slot, and the ITL entry of the transaction that adds it. */
    private static final int KEY_OVERHEAD = 19 + 6 + Itl.BYTES;

    /** A block and, in a cluster, the slot of the row's key in it. */
    record Home(Block block, int keySlot) {}

    Block blockWithRoom(int bytes) {
        return blockWithRoom(bytes, page -> true);
    }

    /** As in Oracle, a key that the block lacks is added by a transaction of its own. */
    Home home(byte[][] key, int bytes) {
        if (key.length == 0) {
            return new Home(blockWithRoom(bytes), 0);
        }
        for (Block block : heap.space().blocks()) {
            Page page = heap.page(block);
            int slot = slotOf(key, page);
            if (slot >= 0 && transaction.room(page) >= bytes) {
                return new Home(block, slot);
            }
        }
        RowPiece content = RowPiece.whole(key).with(RowPiece.KEY);
        Block block = blockWithRoom(
                bytes + content.cellBytes() + KEY_OVERHEAD, page -> page.slots(0) < MOST_KEYS && slotOf(key, page) < 0);
        int slot = heap.page(block).vacancies(0, 1).get(0);
        long address = RowAddress.of(block.address(), slot);
        Transaction recursive = transaction.instance().begin();
        Edit edit = Edit.insert(0, slot, Piece.of(content, 0, address, address));
        Supplement supplement = new Supplement(heap.dialect(), Supplement.INSERT, 0, new byte[0][]);
        recursive.change(heap.space(), heap.objectId(), block, edit, supplement.fields(true, true, 0));
        recursive.commit();
        return new Home(block, slot);
    }

    private Block blockWithRoom(int bytes, Predicate<Page> suitable) {
        SplittableRandom random = transaction.instance().random();
        while (true) {
            List<Block> blocks = heap.space().blocks();
            for (int i = -OTHERS_TRIED; i < Math.min(LATEST_TRIED, blocks.size()) && !blocks.isEmpty(); i++) {
                Block block = blocks.get(i < 0 ? random.nextInt(blocks.size()) : blocks.size() - 1 - i);
                Page page = heap.page(block);
                int reserve = page.empty() ? 0 : block.bytes().length() / 20;
                if (!page.compressed() && transaction.room(page) >= bytes + reserve && suitable.test(page)) {
                    return block;
                }
            }
            heap.space().grow(transaction.instance().journal(), random);
        }
    }

    private static int slotOf(byte[][] key, Page page) {
        return IntStream.range(0, page.slots(0))
                .filter(slot -> page.holds(0, slot)
                        && Arrays.deepEquals(page.piece(0, slot).cells(), key))
                .findFirst()
                .orElse(-1);
    }
}
