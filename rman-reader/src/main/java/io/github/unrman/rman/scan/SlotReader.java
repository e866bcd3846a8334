package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.BlockRestorer;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.index.IndexedPiece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Reads the slot ranges of one piece forward through one buffer, and checks and restores each wanted block once. */
final class SlotReader {
    static final int BUFFER_BYTES = 256 << 10;

    /** Reading through a gap of this size is cheaper than another call. */
    private static final int BRIDGED_BYTES = 16 << 10;

    private static final String GONE = "it is not where the index found it";

    /** Takes what is read. */
    interface Sink {
        void block(WantedBlocks request, long number, Block block);

        void failed(WantedBlocks request, long number, String defect);

        boolean satisfied();
    }

    /** A range under way. */
    private static final class Reading {
        final SlotRange item;
        final StoredLane part;
        final FileHeader file;
        long next;

        Reading(SlotRange item, StoredLanes parts) {
            this.item = item;
            part = parts.part(item.request().part());
            file = parts.file(item.request().file()).datafile().header();
            next = item.exact() ? item.firstBlock() : item.request().blocks().nextValue((int) item.firstBlock());
        }

        boolean expectsMore() {
            return next >= 0 && next <= item.lastBlock();
        }
    }

    private final IndexedPiece piece;
    private final StoredLanes parts;
    private final byte[] buffer;
    private final Sink sink;
    private final int size;
    private final BitSet restored = new BitSet();

    SlotReader(IndexedPiece piece, StoredLanes parts, byte[] buffer, Sink sink) {
        this.piece = piece;
        this.parts = parts;
        this.buffer = buffer;
        this.sink = sink;
        size = piece.format().size();
    }

    void read(List<SlotRange> items) {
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
        SlotRange item = reading.item;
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
        StoredLane part = reading.part;
        String defect;
        if (part.inPlace()) {
            defect = BlockRestorer.check(block);
            if (defect == null ? CacheHeader.type(block) == BlockType.NEVER_USED : StoredBlock.isZero(block)) {
                return;
            }
            boolean misplaced = defect == null && number > 1 && CacheHeader.rdba(block) != reading.file.rdba(number);
            defect = misplaced ? "it has the address of another block" : defect;
        } else {
            if (number == 1 && StoredBlock.isRenumberedHeader(block)) {
                BlockRestorer.numberAsHeader(block);
            }
            boolean there = LaneTag.of(block) == part.tag() && part.base() + LaneTag.number(block) == number;
            defect = there ? BlockRestorer.restore(block, part.computedChecksum(), reading.file, number) : GONE;
        }
        if (defect == null) {
            sink.block(reading.item.request(), number, block);
        } else {
            sink.failed(reading.item.request(), number, defect);
        }
    }

    private boolean takeIfWanted(Reading reading, Block block, long slot) {
        StoredLane part = reading.part;
        long number = part.base() + LaneTag.number(block);
        if (LaneTag.of(block) != part.tag()
                || number < reading.next
                || number > reading.item.lastBlock()
                || !reading.item.request().blocks().contains((int) number)
                || !StoredBlock.mayBeOfDatafile(block)
                || piece.isDamaged(slot)
                || BlockRestorer.restore(block, part.computedChecksum(), reading.file, number) != null) {
            return false;
        }
        failUpTo(reading, number);
        reading.next = reading.item.request().blocks().nextValue((int) (number + 1));
        sink.block(reading.item.request(), number, block);
        return true;
    }

    private void failUpTo(Reading reading, long end) {
        for (;
                reading.expectsMore() && reading.next < end;
                reading.next = reading.item.request().blocks().nextValue((int) (reading.next + 1))) {
            sink.failed(reading.item.request(), reading.next, GONE);
        }
    }
}
