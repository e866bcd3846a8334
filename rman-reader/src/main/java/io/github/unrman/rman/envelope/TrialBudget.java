package io.github.unrman.rman.envelope;

import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.PagedBytes;
import io.github.unrman.rman.io.Recent;

/**
 * A piece's bytes as trials read them. Each chance likeness to a chunk is tried under hundreds of carrier headers, so a
 * search of ciphertext or of an unknown codec ends when it has read too much in vain.
 */
final class TrialBudget implements Bytes {
    private static final long MAX_WASTED_BYTES = 1L << 30;
    private static final int OVERDRAFT = 8;

    private static final int PAGE_BYTES = 128 << 10;
    private static final int KEPT_BYTES = 4 << 20;

    private final Bytes piece;
    private long pending;
    private long wasted;

    TrialBudget(StoredFile file) {
        // Trials read the same few slots again and again.
        piece = file.wrapper() != null
                ? file.bytes()
                : new PagedBytes(file.bytes(), PAGE_BYTES, new Recent<>(KEPT_BYTES));
    }

    /** The same bytes, for reads that are no trials. */
    Bytes uncounted() {
        return piece;
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) {
        int count = piece.read(position, into, offset, length);
        pending += count;
        return count;
    }

    /** Closes the account of the trials since the last call. */
    void settle(boolean inVain) {
        wasted += inVain ? pending : 0;
        pending = 0;
    }

    /** A slot that is begun may cost more: each zero before an LZO chunk is a false start that leads far. */
    boolean isOverdrawn() {
        return wasted > OVERDRAFT * MAX_WASTED_BYTES;
    }

    boolean isSpent() {
        return wasted > MAX_WASTED_BYTES;
    }
}
