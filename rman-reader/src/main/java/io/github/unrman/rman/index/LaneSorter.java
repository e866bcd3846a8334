package io.github.unrman.rman.index;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.EnvelopeBlocks;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a piece's slots in order, and sorts them into lanes, logs and damage. */
final class LaneSorter {
    private static final int MAX_RUNS = 1 << 16;
    private static final int MAX_LANES = 20_000;
    private static final int MAX_CLOSINGS = 20_000;
    private static final int MAX_DAMAGE = 20_000;
    private static final int CHECKSUM_BITS = 16;

    private final Envelope envelope;
    private final EnvelopeBlocks ownBlocks;
    private final Map<Long, OpenLane> open = new HashMap<>();
    private final Map<Long, OpenLane> openUnchecked = new HashMap<>();
    private final List<OpenLane> lanes = new ArrayList<>();
    private final List<StoredFileHeader> fileHeaders = new ArrayList<>();
    private final List<DamagedSlots> damage = new ArrayList<>();
    private final LogSorter logs = new LogSorter();
    private long slot;
    private long zeros;
    private long useful;
    private long otherBlocks;
    private int lastOtherNumber = -1;
    private int windowBits;
    private int runs;

    /** @param firstPlace the number in its piece of the block in slot 0 */
    LaneSorter(Envelope envelope, int firstPlace) {
        ownBlocks = new EnvelopeBlocks(firstPlace);
        this.envelope = envelope;
    }

    void add(BlockSeries series) {
        StoredBlock block = series.first();
        switch (block.kind()) {
            case DATA -> {
                if (isFiller(series)) {
                    other(block);
                    otherBlocks += series.count() - 1;
                } else {
                    join(series);
                }
            }
            case FILE_HEADER -> close(block);
            case REDO -> useful += logs.add(slot, series) ? series.count() : 0;
            case DAMAGED ->
                damaged(new DamagedSlots(slot, slot, block.tag(), block.number(), block.computedChecksum()));
            case OTHER -> other(block);
            case ZERO -> zeros++;
        }
        slot += series.count();
    }

    /** Passes over slots that are not looked at. */
    void skipTo(long later) {
        slot = Math.max(slot, later);
    }

    boolean hasLanes() {
        return !lanes.isEmpty();
    }

    long slots() {
        return slot;
    }

    /** Why to go no further, or null. Expansion is limited only where bytes are decoded, and so not bounded by the file. */
    @Nullable
    String limitReached(boolean decoded) {
        if (lanes.size() > MAX_LANES || fileHeaders.size() > MAX_CLOSINGS || logs.isFull()) {
            return "its blocks claim to belong to more files than a piece can hold";
        }
        boolean wasteful =
                slot - 2 * useful > Framing.MAX_WASTE_BYTES / envelope.format().size();
        return decoded && wasteful ? PieceIndex.EXPANDS_WITHOUT_END : null;
    }

    PieceIndex finish(List<RestartPoint> stretches, @Nullable String flaw) {
        List<Lane> finished = new ArrayList<>();
        for (OpenLane lane : lanes) {
            Lane closed = lane.close();
            if (closed != null) {
                finished.add(closed);
            }
        }
        return new PieceIndex(
                envelope, slot, finished, fileHeaders, damage, logs.finish(), stretches, otherBlocks, flaw);
    }

    int windowBits() {
        return windowBits;
    }

    void accepted(int blocks, int newRuns) {
        useful += blocks;
        runs += newRuns;
        while (runs > MAX_RUNS) {
            windowBits++;
            runs = 0;
            for (OpenLane lane : lanes) {
                runs += lane.coarsen(windowBits);
            }
        }
    }

    void damaged(DamagedSlots more) {
        DamagedSlots last = damage.isEmpty() ? null : damage.get(damage.size() - 1);
        boolean adjoins =
                last != null && last.lastSlot() + 1 == more.firstSlot() && last.isUnknown() && more.isUnknown();
        if (last != null && (adjoins || damage.size() == MAX_DAMAGE)) {
            long first = Math.min(last.firstSlot(), more.firstSlot());
            damage.set(damage.size() - 1, DamagedSlots.unknown(first, Math.max(last.lastSlot(), more.lastSlot())));
        } else {
            damage.add(more);
        }
    }

    private boolean isFiller(BlockSeries series) {
        StoredBlock block = series.first();
        OpenLane lane = block.computedChecksum() == 0 ? open.get(block.tag() << CHECKSUM_BITS) : null;
        return ownBlocks.isFiller(block, slot, series.count(), lane == null ? EnvelopeBlocks.NO_LANE : lane.last());
    }

    private void join(BlockSeries series) {
        StoredBlock block = series.first();
        endZeros();
        boolean checked = block.computedChecksum() != StoredBlock.UNCHECKED;
        Map<Long, OpenLane> kind = checked ? open : openUnchecked;
        Long key = checked ? block.tag() << CHECKSUM_BITS | block.computedChecksum() : block.tag();
        OpenLane known = kind.get(key);
        OpenLane lane =
                (known != null ? known : new OpenLane(block.tag(), block.computedChecksum(), this)).add(slot, series);
        if (lane != known) {
            kind.put(key, lane);
            lanes.add(lane);
        }
    }

    private void close(StoredBlock block) {
        endZeros();
        byte[] header = Objects.requireNonNull(block.header());
        fileHeaders.add(new StoredFileHeader(slot, block.tag(), block.computedChecksum(), header));
        FileHeader file = FileHeader.read(Block.of(header, envelope.format().bigEndian()));
        for (Map<Long, OpenLane> kind : List.of(open, openUnchecked)) {
            for (Iterator<OpenLane> each = kind.values().iterator(); each.hasNext(); ) {
                if (LaneTag.base(file, block.tag(), each.next().tag()) >= 0) {
                    each.remove();
                }
            }
        }
    }

    private void other(StoredBlock block) {
        if (ownBlocks.mayBeBrokenCarrier(block, slot)) {
            damaged(DamagedSlots.unknown(slot, slot));
        }
        useful += block.number() > lastOtherNumber ? 1 : 0;
        lastOtherNumber = block.number();
        otherBlocks += EnvelopeBlocks.isHeaderOrDirectory(block) ? 0 : 1;
    }

    /** Zeros are padding only after the last block. Before another, they may have been written over blocks. */
    private void endZeros() {
        if (zeros > 0) {
            damaged(DamagedSlots.unknown(slot - zeros, slot - 1));
            zeros = 0;
        }
    }
}
