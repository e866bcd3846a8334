package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobPage;
import java.util.Arrays;

/** For each field of a SecureFile page's header, what some pages would hold if that field counted their used bytes. */
final class UsedCounts {
    static final int NONE = -1;

    // Counted from the LOB's id, as redo has them.
    private static final int SKIPPED = 18;
    private static final int USED = 40;

    private static final int END = LobPage.SECURE_CONTENT - TransactionHeader.ITL;
    /** Above any LOB's length, and small enough to be added up. */
    private static final long IMPOSSIBLE = 1L << 33;

    private final long[] sums = new long[END / 2];
    /** Tells fields apart that have the same sum but not the same values. */
    private final long[] hashes = new long[END / 2];

    /** 0 if the field cannot be this page's count, or the page skips a part of its content. */
    static int used(LobPage page, int field) {
        Block header = page.header();
        int used = field + 2 <= header.size() - page.content().size() ? header.u16(field) : 0;
        boolean skips = (field == USED || field == USED + 2) && header.u16(SKIPPED) != 0;
        return skips || used > page.content().size() ? 0 : used;
    }

    void add(LobPage page) {
        for (int i = LobId.SIZE / 2; i < sums.length; i++) {
            int used = used(page, 2 * i);
            add(i, used > 0 ? used : IMPOSSIBLE, used);
        }
    }

    void add(UsedCounts more) {
        for (int i = LobId.SIZE / 2; i < sums.length; i++) {
            add(i, more.sums[i], more.hashes[i]);
        }
    }

    /** A field that adds up to this length, provided that all which do so agree in every page; or {@link #NONE}. */
    int fieldWithSum(long length) {
        int found = NONE;
        for (int i = LobId.SIZE / 2; i < sums.length; i++) {
            if (sums[i] == length && found != NONE && hashes[i] != hashes[found / 2]) {
                return NONE;
            }
            found = sums[i] == length ? 2 * i : found;
        }
        return found;
    }

    boolean hasOneFieldWithSum(long length) {
        return Arrays.stream(sums).filter(sum -> sum == length).count() == 1;
    }

    private void add(int i, long sum, long hash) {
        sums[i] = Math.min(sums[i] + sum, IMPOSSIBLE);
        hashes[i] = hashes[i] * 0x9E3779B97F4A7C15L + hash;
    }
}
