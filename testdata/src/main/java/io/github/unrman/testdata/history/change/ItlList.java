package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.Itl;

/** The interested transactions of a data block, numbered from 1. */
public record ItlList(Bytes block) {
    private static final int COUNT = 36;
    private static final int FIRST = 44;
    private static final int UBA = 8;
    private static final int FLAGS = 16;
    private static final int WRAP_OR_CREDIT = 18;
    private static final int SCN_BASE = 20;
    private static final int LOCK_COUNT = 0x0FFF;

    public int count() {
        return block.u16(COUNT) & 0xFF;
    }

    public Xid xid(int itl) {
        return block.xid(at(itl));
    }

    public Uba uba(int itl) {
        return block.uba(at(itl) + UBA);
    }

    public boolean unused(int itl) {
        return xid(itl).equals(Xid.NONE);
    }

    public boolean cleaned(int itl) {
        return (block.u16(at(itl) + FLAGS) & Itl.CLEANED) != 0;
    }

    /** Whether the block itself shows that the transaction committed. */
    public boolean committed(int itl) {
        return (block.u16(at(itl) + FLAGS) & (Itl.CLEANED | Itl.COMMITTED)) != 0;
    }

    public long commitScn(int itl) {
        int base = block.u32(at(itl) + SCN_BASE);
        if (cleaned(itl)) {
            long wrap = block.format().wideScn()
                    ? block.u16(at(itl) + FLAGS) & LOCK_COUNT
                    : block.u16(at(itl) + WRAP_OR_CREDIT);
            return wrap << 32 | Integer.toUnsignedLong(base);
        }
        long blockScn = BlockFormat.scnOf(block.buffer());
        return blockScn - Integer.toUnsignedLong((int) blockScn - base);
    }

    /** The entry of this transaction, or 0. */
    public int find(Xid xid) {
        for (int itl = 1; itl <= count(); itl++) {
            if (!unused(itl) && xid(itl).equals(xid)) {
                return itl;
            }
        }
        return 0;
    }

    public byte[] entry(int itl) {
        return block.range(at(itl), Itl.BYTES);
    }

    /** What a commit does to a block that is still in the cache. The row locks stay. */
    public void markCommitted(int itl, long scn) {
        block.u16(at(itl) + FLAGS, block.u16(at(itl) + FLAGS) | Itl.COMMITTED).u32(at(itl) + SCN_BASE, (int) scn);
    }

    public void take(int itl, Xid xid, Uba uba) {
        block.zero(at(itl), at(itl + 1)).xid(at(itl), xid).uba(at(itl) + UBA, uba);
    }

    void markCleaned(int itl, long scn, boolean upperBound) {
        int flags = Itl.CLEANED | (upperBound ? Itl.COMMITTED : 0);
        block.format().putCleanedItl(block.buffer(), at(itl) + FLAGS, flags, scn);
        block.u32(at(itl) + SCN_BASE, (int) scn);
    }

    void advance(int itl, Uba uba) {
        block.uba(at(itl) + UBA, uba);
    }

    void restore(int itl, byte[] entry) {
        block.put(at(itl), entry);
    }

    /** The space that the transaction freed, which is kept for its rollback. */
    int credit(int itl) {
        return cleaned(itl) ? 0 : block.u16(at(itl) + WRAP_OR_CREDIT);
    }

    void addCredit(int itl, int bytes) {
        block.u16(at(itl) + WRAP_OR_CREDIT, Math.max(0, credit(itl) + bytes));
    }

    void setLocks(int itl, int rows) {
        if (!cleaned(itl)) {
            block.u16(at(itl) + FLAGS, (block.u16(at(itl) + FLAGS) & ~LOCK_COUNT) | rows);
        }
    }

    /** Writes over the start of the data header, which the caller must move. */
    void grow() {
        block.u16(COUNT, block.u16(COUNT) + 1).zero(at(count()), dataStart());
    }

    public int dataStart() {
        return at(count() + 1) + ((block.u8(38) & 0x20) != 0 ? 8 : 0);
    }

    private static int at(int itl) {
        return FIRST + Itl.BYTES * (itl - 1);
    }
}
