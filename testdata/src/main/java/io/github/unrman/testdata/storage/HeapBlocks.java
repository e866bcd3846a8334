package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.RowFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks of a heap or cluster segment, and the stale blocks that lie among and after them. */
public final class HeapBlocks {
    private final Segment segment;
    private final RowFormat format;
    private final int tables;
    private final Litter litter;
    private final List<Integer> addresses = new ArrayList<>();
    private byte @Nullable [] staleRow;

    /** {@code tables} is 1, or for a cluster 1 more than its highest table number. */
    public HeapBlocks(Segment segment, RowFormat format, int tables, Litter litter) {
        this.segment = segment;
        this.format = format;
        this.tables = tables;
        this.litter = litter;
    }

    public Segment segment() {
        return segment;
    }

    /** The addresses of the blocks that hold row pieces. */
    public List<Integer> addresses() {
        return addresses;
    }

    RowFormat format() {
        return format;
    }

    int tables() {
        return tables;
    }

    boolean littered() {
        return litter != Litter.NONE;
    }

    /** Offers a well-formed row for stale blocks to hold. The first one is kept. */
    void offerStale(byte[] row) {
        if (staleRow == null && littered()) {
            staleRow = row.clone();
            staleRow[1] = 0;
        }
    }

    OpenBlock open() {
        return open(tables, format.blockFlags());
    }

    OpenBlock open(int tableCount, int flags) {
        if (litter == Litter.GAPS && segment.assm() && addresses.size() % 3 == 2) {
            writeStale(segment.nextUnformatted());
            writeForeign(segment.nextUnformatted());
        }
        OpenBlock block = new OpenBlock(segment, segment.nextBlock(), tableCount, flags, littered());
        addresses.add(block.address);
        return block;
    }

    public void finish() {
        if (littered() && !addresses.isEmpty()) {
            if (segment.assm() && segment.leftInExtent() >= 3) {
                new OpenBlock(segment, segment.nextBlock(), 0, 0, true).write();
                writeStale(segment.nextUnformatted());
            }
            if (segment.assm() && segment.leftInExtent() >= 2) {
                writeForeign(segment.nextUnformatted());
            }
            if (segment.leftInExtent() >= 1) {
                writeStale(segment.aboveMark());
            }
        }
        segment.finish();
    }

    /** A valid block of a type that no segment has, as the free space of a real 19c file holds. */
    private void writeForeign(int address) {
        segment.space().put(address, BlockType.FREE_SPACE, (block, scn) -> {});
    }

    /** A block with the right address and object id, such as a failed direct load or a shrink leaves. */
    private void writeStale(int address) {
        if (staleRow != null) {
            OpenBlock block = new OpenBlock(segment, address, tables, format.blockFlags(), true);
            block.data.add(tables - 1, staleRow);
            block.write();
        }
    }
}
