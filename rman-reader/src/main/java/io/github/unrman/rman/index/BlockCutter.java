package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a stream's plain bytes into blocks, and holds them back until their unit has proved sound. A decoder copies a
 * wrong byte many times over, so one bad block casts doubt on its neighbours even where their checksums hold.
 */
final class BlockCutter {
    private static final int MAX_HELD_BYTES = 96 << 20;
    private static final int DOUBT_BYTES = 1 << 20;

    private final BlockFormat format;
    private final LaneSorter sorter;
    private final byte[] partial;
    private final List<StoredBlock> held = new ArrayList<>();
    private final Map<Long, Integer> computedChecksums = new HashMap<>();
    private int filled;
    private int firstSuspect = -1;
    private boolean overflowed;
    private int fileHeaders;

    BlockCutter(BlockFormat format, LaneSorter sorter) {
        this.format = format;
        this.sorter = sorter;
        partial = new byte[format.size()];
    }

    void write(byte[] data, int from, int end) {
        int size = format.size();
        for (int at = from; at < end; ) {
            int count = Math.min(size - filled, end - at);
            if (count == size) {
                hold(StoredBlock.of(format.at(data, at)));
            } else {
                System.arraycopy(data, at, partial, filled, count);
                filled = (filled + count) % size;
                if (filled == 0) {
                    hold(StoredBlock.of(format.at(partial, 0)));
                }
            }
            at += count;
        }
    }

    boolean isBetweenBlocks() {
        return filled == 0;
    }

    /** How many it has met, in sound units or not. */
    int fileHeaders() {
        return fileHeaders;
    }

    boolean hasSuspect() {
        return firstSuspect >= 0;
    }

    /** Whether some of the unit's blocks had to be passed on before its end. */
    boolean overflowed() {
        return overflowed;
    }

    void acceptUnit() {
        release(held.size());
        overflowed = false;
    }

    /** Ends a unit that failed, keeping only the blocks that lie well before any sign of trouble. */
    void abandonUnit(boolean merelyCutOff) {
        int doubt = DOUBT_BYTES / format.size();
        if (hasSuspect()) {
            release(firstSuspect - doubt);
        } else if (merelyCutOff) {
            release(held.size());
        } else {
            // A failure between blocks is probably the unit's own checksum, which does not say where the damage is.
            release(isBetweenBlocks() ? 0 : held.size() - doubt);
        }
        filled = 0;
        overflowed = false;
    }

    private void hold(StoredBlock block) {
        if (firstSuspect < 0 && isSuspect(block)) {
            firstSuspect = held.size();
        }
        held.add(block);
        fileHeaders += block.kind() == StoredBlock.Kind.FILE_HEADER ? 1 : 0;
        if (held.size() > MAX_HELD_BYTES / format.size()) {
            release(held.size());
            overflowed = true;
        }
    }

    private boolean isSuspect(StoredBlock block) {
        if (block.kind() == StoredBlock.Kind.DATA && block.computedChecksum() != StoredBlock.UNCHECKED) {
            Integer before = computedChecksums.put(block.tag(), block.computedChecksum());
            return before != null && before != block.computedChecksum();
        }
        if (block.kind() == StoredBlock.Kind.FILE_HEADER) {
            computedChecksums.remove(block.tag());
        }
        return block.kind() == StoredBlock.Kind.DAMAGED;
    }

    private void release(int count) {
        for (int i = 0; i < count; i++) {
            sorter.add(BlockSeries.of(held.get(i)));
        }
        held.clear();
        computedChecksums.clear();
        firstSuspect = -1;
    }
}
