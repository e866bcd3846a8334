package io.github.unrman.testdata.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Hands out a segment's blocks in order, and at the end writes its header, maps and bitmaps. */
public final class Segment {
    private final Space space;
    private final SegmentKind kind;
    private final int objectId;
    private final int dataObjectId;
    private final List<Extent> extents = new ArrayList<>();
    private final SegmentBitmaps bitmaps = new SegmentBitmaps(this);
    private final BitSet unformatted = new BitSet();
    private int position;

    public Segment(Space space, SegmentKind kind, int objectId, int dataObjectId) {
        this.space = space;
        this.kind = kind;
        this.objectId = objectId;
        this.dataObjectId = dataObjectId;
        extend();
    }

    public Space space() {
        return space;
    }

    public SegmentKind kind() {
        return kind;
    }

    public int objectId() {
        return objectId;
    }

    public int dataObjectId() {
        return dataObjectId;
    }

    public WrittenBlock header() {
        return space.block(extents.get(0).map());
    }

    public int extentCount() {
        return extents.size();
    }

    public int blocks() {
        return last().end();
    }

    /** The addresses of the blocks below the high-water mark that are neither metadata nor unformatted. */
    public List<Integer> formattedBlocks() {
        return extents.stream()
                .flatMap(extent -> IntStream.range(
                                extent.position() + extent.metadata(), Math.min(extent.end(), position))
                        .filter(at -> !unformatted.get(at))
                        .mapToObj(extent::addressAt))
                .toList();
    }

    /** The address of the next block, which the caller must write. */
    public int nextBlock() {
        while (leftInExtent() == 0) {
            extend();
        }
        return last().addressAt(position++);
    }

    /** Takes the next block, but has the bitmaps call it unformatted. */
    int nextUnformatted() {
        int address = nextBlock();
        unformatted.set(position - 1);
        return address;
    }

    /** The first of {@code blocks} consecutive blocks. */
    int nextRun(int blocks) {
        while (leftInExtent() < blocks) {
            unformatted.set(position, last().end());
            if (blocks > space.layout().extentBlocks(Integer.MAX_VALUE) / 2) {
                throw new IllegalArgumentException("the extents are too small for chunks of " + blocks + " blocks");
            }
            extend();
        }
        position += blocks;
        return last().addressAt(position - blocks);
    }

    int leftInExtent() {
        return last().end() - position;
    }

    /** The first-level bitmap of the block that was handed out last, or 0 in a freelist segment. */
    int currentBitmap() {
        return assm() ? bitmaps.covering(position - 1) : 0;
    }

    /** The first block above the high-water mark, if the extent has room for one. */
    int aboveMark() {
        return last().addressAt(position);
    }

    boolean assm() {
        return space.layout().assm();
    }

    SegmentBitmaps bitmaps() {
        return bitmaps;
    }

    List<Extent> extents() {
        return extents;
    }

    /** The high-water mark is after the last block handed out; the low one is before any unformatted block. */
    public void finish() {
        int low = unformatted.isEmpty()
                ? position
                : Math.min(unformatted.nextSetBit(0), last().position() + last().metadata());
        Mark highMark = Mark.at(extents, position);
        if (assm()) {
            bitmaps.write(highMark, unformatted);
        }
        new SegmentHeader(this).write(Mark.at(extents, low), highMark);
    }

    private Extent last() {
        return extents.get(extents.size() - 1);
    }

    private void extend() {
        int index = extents.size();
        int blocks = space.layout().extentBlocks(index);
        int address = space.allocate(objectId, index, blocks);
        int start = index == 0 ? 0 : last().end();
        int metadata = assm() ? bitmaps.cover(address, blocks, start) : 0;
        if (index == 0 || last().mapIndex() + 1 == SegmentHeader.capacity(this, last().map())) {
            int unlisted = assm() || (index > 0 && space.layout().mapsInsideExtents()) ? 0 : 1;
            extents.add(new Extent(address, blocks, start, metadata + 1, unlisted, address + metadata, 0));
        } else {
            extents.add(new Extent(address, blocks, start, metadata, 0, last().map(), last().mapIndex() + 1));
        }
        position = start + last().metadata();
    }
}
