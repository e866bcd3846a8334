package io.github.unrman.testdata.history.change;

import java.util.List;

/** Entries of a block that are found to have committed. It is a change of its own (4.1), or ends a KTB field. */
public record Cleanout(long scn, List<Cleanout.Commit> commits) {
    /** {@code upperBound} means that the transaction table no longer knew the SCN itself. */
    public record Commit(int itl, long scn, boolean upperBound) {}

    private static final int ENTRIES = 12;
    private static final int ENTRY_BYTES = 8;
    private static final int UPPER_BOUND = 1;
    private static final int EXACT = 2;
    private static final int WIDE_MARKER = 0x8000;

    public byte[] encode(Dialect dialect) {
        // 23ai leaves two unused bytes for each entry, and four more.
        int unused = dialect.modern() ? 4 + 2 * commits.size() : 0;
        Bytes field = dialect.field(ENTRIES + ENTRY_BYTES * commits.size() + unused);
        field.u8(0, 2).u8(1, commits.size()).u8(2, dialect.modern() ? 0x0D : 1).scn(4, scn);
        int at = ENTRIES;
        for (Commit commit : commits) {
            field.u8(at, commit.itl());
            field.u8(at + 1, (commit.upperBound() ? UPPER_BOUND : EXACT) | (dialect.modern() ? 4 : 0));
            field.u16(at + 2, (int) (commit.scn() >>> 32) | (dialect.modern() ? WIDE_MARKER : 0))
                    .u32(at + 4, (int) commit.scn());
            at += ENTRY_BYTES;
        }
        return field.array();
    }

    /** Applies the list that starts at this offset of a field. */
    public static void apply(Bytes field, int start, Body page) {
        page.itls().block().scn(28, field.scn(start + 4));
        for (int i = 0; i < field.u8(start + 1); i++) {
            int at = start + ENTRIES + ENTRY_BYTES * i;
            boolean upperBound = (field.u8(at + 1) & UPPER_BOUND) != 0;
            long scn = (long) (field.u16(at + 2) & ~WIDE_MARKER) << 32 | Integer.toUnsignedLong(field.u32(at + 4));
            page.itls().markCleaned(field.u8(at), scn, upperBound);
            page.releaseLocks(field.u8(at));
        }
        page.write();
    }
}
