package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.Cleanout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The ITL entries of a block that is being recovered, numbered from 1. */
final class Itl {
    private static final int MAX_ENTRIES = 255;
    private static final ItlEntry UNUSED = new ItlEntry(new Xid(0, 0, 0), new Uba(0, 0, 0), 0, 0, 0, 0);

    private final List<ItlEntry> entries = new ArrayList<>();

    Itl(Block block) {
        for (int number = 1; number <= TransactionHeader.itlCount(block); number++) {
            entries.add(TransactionHeader.itl(block, number));
        }
    }

    int size() {
        return entries.size();
    }

    ItlEntry get(int number) {
        return number >= 1 && number <= entries.size() ? entries.get(number - 1) : UNUSED;
    }

    void set(int number, ItlEntry entry) {
        Expect.that(number >= 1 && number <= MAX_ENTRIES, "it names no ITL entry", number);
        while (entries.size() < number) {
            entries.add(UNUSED);
        }
        entries.set(number - 1, entry);
    }

    void clear(int number) {
        set(number, UNUSED);
    }

    void moveUba(int number, Uba uba) {
        ItlEntry entry = get(number);
        Expect.that(!entry.isUnused(), "it goes on with an ITL entry that is not in use", number);
        set(number, new ItlEntry(entry.xid(), uba, entry.flags(), entry.lockCount(), entry.scnWrap(), entry.scnBase()));
    }

    void cleanOut(List<Integer> numbers) {
        for (int number : numbers) {
            if (!get(number).isUnused()) {
                setCommitted(number, get(number).xid(), get(number).uba());
            }
        }
    }

    /** Marks the entry that a cleanout at commit names. Were none found, its undo segment would still tell. */
    void commit(Block cleanout) {
        cleanOut(IntStream.rangeClosed(1, size())
                .filter(number -> Cleanout.names(cleanout, get(number).xid()))
                .boxed()
                .toList());
    }

    /** No SCN is given: the block is never later than the moment that it is read at. */
    void setCommitted(int number, Xid xid, Uba uba) {
        set(number, new ItlEntry(xid, uba, ItlEntry.CLEANED_OUT, 0, 0, 0));
    }

    void write(ByteBuffer block) {
        block.putShort(TransactionHeader.ITL_COUNT, (short) entries.size());
        block.position(TransactionHeader.ITL);
        for (ItlEntry entry : entries) {
            Xid xid = entry.xid();
            block.putShort((short) xid.undoSegment())
                    .putShort((short) xid.slot())
                    .putInt((int) xid.wrap());
            Uba uba = entry.uba();
            block.putInt(uba.rdba())
                    .putShort((short) uba.sequence())
                    .put((byte) uba.record())
                    .put((byte) 0);
            // Replay does not count locks. Once the entry is cleaned out, those bits hold a part of its SCN.
            boolean cleaned = (entry.flags() & ItlEntry.CLEANED_OUT) != 0;
            block.putShort((short) (entry.flags() | (cleaned ? entry.lockCount() : 0)));
            block.putShort((short) entry.scnWrap()).putInt((int) entry.scnBase());
        }
    }
}
