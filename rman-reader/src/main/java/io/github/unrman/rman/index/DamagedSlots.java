package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredBlock;
import java.io.Serializable;

/**
 * Slots that hold no sound block. For a single one, the rest is what its header claims.
 *
 * @param number {@link StoredBlock#NO_NUMBER} if nothing can be believed
 */
public record DamagedSlots(long firstSlot, long lastSlot, long tag, int number, int computedChecksum)
        implements Serializable {
    public static DamagedSlots unknown(long firstSlot, long lastSlot) {
        return new DamagedSlots(firstSlot, lastSlot, 0, StoredBlock.NO_NUMBER, StoredBlock.UNCHECKED);
    }

    public boolean isUnknown() {
        return number == StoredBlock.NO_NUMBER;
    }
}
