package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.index.DamagedSlots;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.Lane;

/** A lane with the number of its piece in the set. */
record PlacedLane(int number, IndexedPiece piece, Lane lane) {
    private static final int SLOT_BITS = 40;

    /** Orders the slots of a whole set. */
    static long position(int piece, long slot) {
        return (long) piece << SLOT_BITS | slot;
    }

    static long endOfPiece(int piece) {
        return position(piece + 1, 0) - 1;
    }

    long position() {
        return position(number, lane.firstSlot());
    }

    boolean isChecked() {
        return lane.computedChecksum() != StoredBlock.UNCHECKED;
    }

    /** The lane as damage, for when it has no right to its blocks. */
    DamagedSlots asDamage() {
        long last = lane.lastSlot();
        return lane.count() == 1
                ? new DamagedSlots(last, last, lane.tag(), (int) lane.firstBlock(), lane.computedChecksum())
                : DamagedSlots.unknown(lane.firstSlot(), last);
    }
}
