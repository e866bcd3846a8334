package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.DataBlock;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.TransactionHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A data block that is being filled. */
final class OpenBlock {
    private static final int[] JUNK = {0xFF, 0xF8, 0x1F};

    final int address;
    final DataBlock data;
    private final Segment segment;
    private final int ownLock;
    private boolean newer;

    /** {@code address} is the block that the segment handed out last. */
    OpenBlock(Segment segment, int address, int tables, int flags, boolean litter) {
        this.segment = segment;
        this.address = address;
        SplittableRandom random = segment.space().layout().random(address);
        ownLock = random.nextInt(2);
        List<Itl> itls = new ArrayList<>();
        itls.add(Itl.committed(ownLock == 1 ? Itl.COMMITTED : Itl.CLEANED, random));
        for (int more = random.nextInt(2) + (segment.assm() ? 1 : 0); more > 0; more--) {
            itls.add(random.nextBoolean() ? Itl.UNUSED : Itl.committed(Itl.CLEANED, random));
        }
        TransactionHeader header = new TransactionHeader(
                segment.space().format(),
                TransactionHeader.TABLE,
                segment.dataObjectId(),
                segment.currentBitmap(),
                itls);
        if (litter && random.nextInt(4) == 0) {
            header.junk(JUNK[random.nextInt(JUNK.length)]);
        }
        data = new DataBlock(header, tables, flags);
        if (litter) {
            data.leaveHoles();
        }
    }

    /** Notes that a piece of such a row goes into this block, and returns its lock byte. */
    int admit(RowState state) {
        newer |= state.newer();
        return state.lock() == null ? ownLock : data.header().lockOf(state.lock());
    }

    long nextAddress(int table) {
        return RowAddress.of(address, data.slots(table));
    }

    void write() {
        if (newer) {
            segment.space().putNewer(address, BlockType.DATA, data);
        } else {
            segment.space().put(address, BlockType.DATA, data);
        }
    }
}
