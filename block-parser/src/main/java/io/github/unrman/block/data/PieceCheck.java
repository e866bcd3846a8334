package io.github.unrman.block.data;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.Sector;
import java.util.BitSet;

/**
 * Checks the pieces of a plain table or cluster block against each other and against its headers. The checksum is an
 * exclusive or, which misses sectors that were swapped, and zeroed ones whose words cancel. Source: the sums hold in
 * the real heap blocks of 10g to 23ai that the tests read.
 */
public final class PieceCheck {
    /** A short piece is charged more than its length, so that it can become a forwarding address. */
    private static final int MOST_CHARGED_FOR_SHORT_PIECE = 11;

    /**
     * The live pieces in so many leading slots of a block's only table are whole rows of NULLs and of 1 to 250 bytes a
     * value, which were found to end at these places within it.
     */
    public record Measured(int slots, int[] ends) {
        public static final Measured NONE = new Measured(0, new int[0]);
    }

    private final DataHeader header;
    private final Block bytes;
    /** Each piece's start and end, packed. */
    private final long[] spans;
    /** By lock byte. */
    private final int[] locked;

    private int count;
    private int charged;

    private PieceCheck(DataHeader header) {
        this.header = header;
        bytes = header.block().slice(0, header.block().size() - CacheHeader.TAIL_SIZE);
        spans = new long[header.slotCount()];
        locked = new int[TransactionHeader.itlCount(bytes) + 2];
    }

    /**
     * Checks a block.
     *
     * @param tables as {@link DataHeader#pieceOffsets} gives them
     * @throws io.github.unrman.block.MalformedBlock if it does not add up
     */
    public static void require(DataHeader header, int[][] tables, Measured measured) {
        PieceCheck check = new PieceCheck(header);
        boolean descending = true;
        for (int[] slots : tables) {
            descending &= check.measure(slots, measured);
        }
        if (!descending) {
            check.requireNoOverlap();
        }
        // No whole cluster block was seen, so there the sums only confirm what zeros suggest.
        if (header.tableCount() == 1 || check.hasZeroedSector()) {
            check.requireSpaceAccounted();
            check.requireLocksCounted();
        }
    }

    /** Tells whether each piece ends before the previous one starts, as in a block that has only had inserts. */
    private boolean measure(int[] slots, Measured measured) {
        boolean descending = true;
        int previous = count == 0 ? bytes.size() : start(count - 1);
        byte[] data = bytes.data();
        int pieces = count;
        int sum = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            int piece = slots[slot];
            if (piece != DataHeader.FREE) {
                // The directory was read with room for each piece's flag and lock.
                int at = bytes.offset() + piece;
                int end = piece + RowPiece.COLUMN_COUNT;
                if ((data[at] & RowPiece.DELETED) == 0) {
                    end = slot < measured.slots() ? measured.ends()[slot] : endOf(piece);
                    sum += Math.max(end - piece, MOST_CHARGED_FOR_SHORT_PIECE);
                }
                int lock = data[at + RowPiece.LOCK] & 0xFF;
                if (lock != 0) {
                    locked[Math.min(lock, locked.length - 1)]++;
                }
                spans[pieces++] = (long) piece << 32 | end;
                descending &= end <= previous;
                previous = piece;
            }
        }
        count = pieces;
        charged += sum;
        return descending;
    }

    private int endOf(int piece) {
        RowPiece.requirePossible(bytes, piece);
        return RowPiece.end(bytes, piece);
    }

    private void requireNoOverlap() {
        BitSet starts = starts();
        Expect.that(starts.cardinality() == count + 1, "a row runs into the next", count);
        for (int i = 0; i < count; i++) {
            int next = starts.nextSetBit(start(i) + 1);
            Expect.that((int) spans[i] <= next, "a row runs into the next", next);
        }
    }

    /** Where the pieces start, and where their room ends. */
    private BitSet starts() {
        BitSet starts = new BitSet(bytes.size() + 1);
        starts.set(bytes.size());
        for (int i = 0; i < count; i++) {
            starts.set(start(i));
        }
        return starts;
    }

    /** Only a loss counts. Tools that undelete rows leave more in a block than its header allows for. */
    private void requireSpaceAccounted() {
        int lost = Math.min(header.usedOnCommit(), bytes.size() - header.base() - header.freeEnd()) - charged;
        if (lost > 0) {
            BitSet starts = starts();
            for (int i = 0; i < count; i++) {
                // The space of a deleted piece need not have been given back.
                boolean deleted = (bytes.u8(start(i)) & RowPiece.DELETED) != 0;
                lost -= deleted ? starts.nextSetBit(start(i) + 1) - start(i) : 0;
            }
        }
        Expect.that(lost <= 0, "its rows and its free space leave bytes unaccounted for", lost);
    }

    private void requireLocksCounted() {
        Expect.that(locked[locked.length - 1] == 0, "a row is locked by no ITL entry", locked[locked.length - 1]);
        for (int lock = 1; lock < locked.length - 1; lock++) {
            ItlEntry entry = TransactionHeader.itl(bytes, lock);
            Expect.that(
                    (entry.flags() & ItlEntry.CLEANED_OUT) != 0 || entry.lockCount() <= locked[lock],
                    "an ITL entry counts more locked rows than there are",
                    lock);
        }
    }

    private boolean hasZeroedSector() {
        for (int at = header.base() + header.freeEnd(); at < bytes.size(); at += Sector.SIZE) {
            if (Sector.isZeroed(bytes, at)) {
                return true;
            }
        }
        return Sector.isZeroed(bytes, header.base() + header.freeBegin() - 1);
    }

    private int start(int index) {
        return (int) (spans[index] >>> 32);
    }
}
