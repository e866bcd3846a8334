package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.Restorer;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.Tag;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.envelope.set.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Reads the items of one piece forward through one buffer, and checks and restores each wanted block once. */
final class ItemReader {
    static final int BUFFER_BYTES = 256 << 10;

    /** Reading through a gap of this size is cheaper than another call. */
    private static final int BRIDGED_BYTES = 16 << 10;

    private static final String GONE = "it is not where the index found it";

    /** Takes what is read. */
    interface Sink {
        void block(Claim claim, long number, Block block);

        void failed(Claim claim, long number, String defect);

        boolean satisfied();
    }

    /** An item under way. */
    private static final class Reading {
        final Item item;
        final Part part;
        final FileHeader file;
        long next;

        Reading(Item item, Parts parts) {
            this.item = item;
            part = parts.part(item.claim().part());
            file = parts.file(item.claim().file()).datafile().header();
            next = item.exact() ? item.firstBlock() : item.claim().blocks().nextValue((int) item.firstBlock());
        }

        boolean expectsMore() {
            return next >= 0 && next <= item.lastBlock();
        }
    }

    private final IndexedPiece piece;
    private final Parts parts;
    private final byte[] buffer;
    private final Sink sink;
    private final int size;
    private final BitSet restored = new BitSet();

    ItemReader(IndexedPiece piece, Parts parts, byte[] buffer, Sink sink) {
        this.piece = piece;
        this.parts = parts;
        this.buffer = buffer;
        this.sink = sink;
        size = piece.format().size();
    }

    void read(List<Item> items) {
        List<Reading> active = new ArrayList<>();
        long start = 0;
        for (int next = 0; (next < items.size() || !active.isEmpty()) && !sink.satisfied(); ) {
            start = active.isEmpty() ? items.get(next).firstSlot() : start;
            long limit = start + buffer.length / size;
            long end = start;
            for (Reading reading : active) {
                end = Math.max(end, reading.item.lastSlot() + 1);
            }
            for (;
                    next < items.size()
                            && items.get(next).firstSlot() < Math.min(limit, end + 1 + BRIDGED_BYTES / size);
                    next++) {
                active.add(new Reading(items.get(next), parts));
                end = Math.max(end, items.get(next).lastSlot() + 1);
            }
            end = Math.min(end, limit);
            load(start, (int) (end - start) * size);
            List<Reading> unfinished = new ArrayList<>();
            for (Reading reading : active) {
                take(reading, start, end);
                if (reading.expectsMore()) {
                    unfinished.add(reading);
                }
            }
            active = unfinished;
            start = end;
        }
    }

    private void load(long slot, int length) {
        int count = piece.slots().read(slot * size, buffer, 0, length);
        Arrays.fill(buffer, count, length, (byte) 0);
        restored.clear();
    }

    private void take(Reading reading, long start, long end) {
        Item item = reading.item;
        long last = Math.min(item.lastSlot(), end - 1);
        for (long slot = Math.max(item.firstSlot(), start); slot <= last && reading.expectsMore(); slot++) {
            int index = (int) (slot - start);
            Block block = piece.format().at(buffer, index * size);
            if (item.exact()) {
                takeExpected(reading, block);
                restored.set(index);
            } else if (!restored.get(index) && takeIfWanted(reading, block, slot)) {
                // Its address is now its own, which may well be another lane's tag.
                restored.set(index);
            }
        }
        if (last == item.lastSlot()) {
            failUpTo(reading, item.lastBlock() + 1);
        }
    }

    private void takeExpected(Reading reading, Block block) {
        long number = reading.next++;
        Part part = reading.part;
        String defect;
        if (part.inPlace()) {
            defect = Restorer.check(block);
            if (defect == null ? CacheHeader.type(block) == BlockType.NEVER_USED : StoredBlock.isZero(block)) {
                return;
            }
            boolean misplaced = defect == null && number > 1 && CacheHeader.rdba(block) != reading.file.rdba(number);
            defect = misplaced ? "it has the address of another block" : defect;
        } else {
            if (number == 1 && StoredBlock.isRenumberedHeader(block)) {
                Restorer.numberAsHeader(block);
            }
            boolean there = Tag.of(block) == part.tag() && part.base() + Tag.number(block) == number;
            defect = there ? Restorer.restore(block, part.residue(), reading.file, number) : GONE;
        }
        if (defect == null) {
            sink.block(reading.item.claim(), number, block);
        } else {
            sink.failed(reading.item.claim(), number, defect);
        }
    }

    private boolean takeIfWanted(Reading reading, Block block, long slot) {
        Part part = reading.part;
        long number = part.base() + Tag.number(block);
        if (Tag.of(block) != part.tag()
                || number < reading.next
                || number > reading.item.lastBlock()
                || !reading.item.claim().blocks().contains((int) number)
                || !StoredBlock.mayBeOfDatafile(block)
                || piece.isDamaged(slot)
                || Restorer.restore(block, part.residue(), reading.file, number) != null) {
            return false;
        }
        failUpTo(reading, number);
        reading.next = reading.item.claim().blocks().nextValue((int) (number + 1));
        sink.block(reading.item.claim(), number, block);
        return true;
    }

    private void failUpTo(Reading reading, long end) {
        for (;
                reading.expectsMore() && reading.next < end;
                reading.next = reading.item.claim().blocks().nextValue((int) (reading.next + 1))) {
            sink.failed(reading.item.claim(), reading.next, GONE);
        }
    }
}
