package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.space.ExtentMap;
import io.github.unrman.testdata.storage.RollbackSegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The control area and the slots of an undo segment header. */
public record TransactionTable(Bytes header) {
    static final int FINISHED = 9;
    private static final int ACTIVE = 10;
    private static final int CONTROL_BYTES = 104;
    private static final int SLOT_BYTES = 40;
    private static final int LATEST_CHANGE = 8;
    private static final int SEQUENCE = 18;
    private static final int POOL_COUNT = 20;
    private static final int OLDEST = 28;
    private static final int NEWEST = 30;
    private static final int POOL = 44;
    private static final int UNDO_BLOCK = 4;
    private static final int SCN = 8;
    private static final int STATE = 16;
    private static final int NEXT = 18;
    private static final int BLOCKS_USED = 32;
    private static final int COMMIT_TIME = 36;
    private static final int NO_SLOT = 0xFFFF;

    /** When a transaction ended, or with {@code upperBound} an SCN by which it had. */
    public record Ending(long scn, boolean upperBound) {}

    /** How the transaction ended, or null while it is open or has not begun. */
    public @Nullable Ending ending(Xid xid) {
        int at = slot(xid.slot());
        if (header.u32(at) > xid.wrap()) {
            return new Ending(reusedScn(), true);
        }
        boolean finished = header.u32(at) == xid.wrap() && header.u8(at + STATE) == FINISHED;
        return finished ? new Ending(header.scn(at + SCN), false) : null;
    }

    /** The id that the next transaction gets: it takes the slot that finished longest ago. */
    Xid next(int segment) {
        int slot = header.u16(control() + OLDEST);
        return new Xid(segment, slot, header.u32(slot(slot)) + 1);
    }

    /** Saves in a transaction's first undo record what its start overwrites here. */
    void saveBeforeBegin(Bytes record, Xid xid) {
        int at = slot(xid.slot());
        record.uba(28, header.uba(control() + LATEST_CHANGE)).plainScn(36, reusedScn());
        record.plainScn(44, header.scn(at + SCN)).u32(56, -1, -1, header.u32(at + UNDO_BLOCK));
    }

    void begin(Xid xid, Uba first, boolean withStartScn) {
        int at = slot(xid.slot());
        header.scn(control(), Math.max(reusedScn(), header.scn(at + SCN))).uba(control() + LATEST_CHANGE, first);
        header.u16(control() + OLDEST, header.u16(at + NEXT))
                .u8(control() + POOL_COUNT, 0)
                .u32(control() + POOL, 0);
        header.zero(at, at + SLOT_BYTES)
                .u32(at, xid.wrap())
                .u8(at + STATE, ACTIVE)
                .u8(at + STATE + 1, 0x80);
        if (withStartScn) {
            header.scn(at + SCN, BlockFormat.scnOf(header.buffer()));
        }
        enter(xid, first);
    }

    void enter(Xid xid, Uba uba) {
        move(xid, uba.block(), 1);
        header.u16(control() + SEQUENCE, Math.max(uba.sequence(), header.u16(control() + SEQUENCE)));
    }

    void move(Xid xid, int undoBlock, int moreBlocks) {
        int at = slot(xid.slot());
        header.u32(at + UNDO_BLOCK, undoBlock).u32(at + BLOCKS_USED, header.u32(at + BLOCKS_USED) + moreBlocks);
    }

    /** Ends the transaction at the header's SCN. */
    void finish(Xid xid, int unixTime) {
        int at = slot(xid.slot());
        header.scn(at + SCN, BlockFormat.scnOf(header.buffer())).u32(at + COMMIT_TIME, unixTime);
        header.u8(at + STATE, FINISHED).u8(at + STATE + 1, 0).u16(at + NEXT, NO_SLOT);
        header.u16(slot(header.u16(control() + NEWEST)) + NEXT, xid.slot()).u16(control() + NEWEST, xid.slot());
    }

    void pool(byte[] entry) {
        header.u8(control() + POOL_COUNT, 1).put(control() + POOL, Arrays.copyOf(entry, 12));
    }

    private long reusedScn() {
        return header.scn(control());
    }

    private int control() {
        int at = new ExtentMap(header).end();
        while (header.u32(at + RollbackSegment.OPTIMAL) != RollbackSegment.NO_OPTIMAL_SIZE) {
            at += 4;
        }
        return at;
    }

    private int slot(int slot) {
        return control() + CONTROL_BYTES + SLOT_BYTES * slot;
    }
}
