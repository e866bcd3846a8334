package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.Itl;
import java.util.List;
import java.util.function.Consumer;

/** The first field of a row change: what it does to its ITL entry. */
public record Ktb(Dialect dialect) {
    private static final int TAKE = 1;
    private static final int ADVANCE = 2;
    private static final int CLEAR = 3;
    private static final int RESTORE = 4;
    private static final int ALL = 5;
    private static final int WITH_CLEANOUT = 0x10;
    private static final int PADDED = 0x08;
    /** From the start of the payload. */
    private static final int CLEANOUT = 36;

    public byte[] take(Xid xid, Uba uba) {
        return field(TAKE, 16).xid(payload(), xid).uba(payload() + 8, uba).array();
    }

    public byte[] advance(Uba uba) {
        return field(ADVANCE, 8).uba(payload(), uba).array();
    }

    public byte[] clear() {
        return field(CLEAR, 0).array();
    }

    public byte[] restore(byte[] entry) {
        return field(RESTORE, Itl.BYTES).put(payload(), entry).array();
    }

    /** Every entry of a block. */
    public byte[] all(List<byte[]> entries) {
        Bytes field = field(ALL, 12 + Itl.BYTES * entries.size()).u16(payload() + 2, entries.size());
        for (int i = 0; i < entries.size(); i++) {
            field.put(payload() + 12 + Itl.BYTES * i, entries.get(i));
        }
        return field.array();
    }

    /** What a change with this field does to a leaf. */
    public Consumer<Bytes> onLeaf(byte[] ktb, int itl, Consumer<LeafPage> edit) {
        return block -> {
            LeafPage page = new LeafPage(block);
            applyBeforeRow(dialect.wrap(ktb), page, itl);
            edit.accept(page);
            applyAfterRow(dialect.wrap(ktb), page, itl);
            page.write();
        };
    }

    public byte[] withCleanout(byte[] ktb, Cleanout cleanout) {
        byte[] list = cleanout.encode(dialect);
        Bytes field = dialect.field(payload() + CLEANOUT + list.length);
        return field.put(0, ktb)
                .u8(0, ktb[0] | WITH_CLEANOUT)
                .put(payload() + CLEANOUT, list)
                .array();
    }

    void applyBeforeRow(Bytes ktb, Body page, int itl) {
        if ((ktb.u8(0) & WITH_CLEANOUT) != 0) {
            Cleanout.apply(ktb, payload() + CLEANOUT, page);
        }
        if (itl > page.itls().count()) {
            page.addItl();
        }
        if (operation(ktb) == TAKE) {
            page.itls().take(itl, ktb.xid(payload()), ktb.uba(payload() + 8));
        } else if (operation(ktb) == ADVANCE) {
            page.itls().advance(itl, ktb.uba(payload()));
        }
    }

    void applyAfterRow(Bytes ktb, Body page, int itl) {
        if (operation(ktb) == CLEAR) {
            page.itls().take(itl, Xid.NONE, Uba.NONE);
        } else if (operation(ktb) == RESTORE) {
            page.itls().restore(itl, ktb.range(payload(), Itl.BYTES));
        }
    }

    private static int operation(Bytes ktb) {
        return ktb.u8(0) & ~WITH_CLEANOUT;
    }

    private Bytes field(int operation, int payloadBytes) {
        return dialect.field(payload() + payloadBytes).u8(0, operation).u8(1, dialect.paddedKtb() ? PADDED | 5 : 5);
    }

    private int payload() {
        return dialect.paddedKtb() ? 8 : 4;
    }
}
