package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/** The first- and second-level bitmaps of an ASSM segment. */
final class SegmentBitmaps {
    private static final int RANGES = 204;

    private static final int BITS = 396;
    private static final int CHILDREN = 116;
    private static final int CHILD_BYTES = 8;
    private static final int FULL = 1;
    /** Small extents share a bitmap, up to this many blocks. */
    private static final int SHARED_BLOCKS = 16;

    private record Range(int address, int blocks) {}

    private record FirstLevel(int address, int position, int index, int metadata, List<Range> ranges) {
        int blocks() {
            return ranges.stream().mapToInt(Range::blocks).sum();
        }
    }

    private final Segment segment;
    private final TreeMap<Integer, FirstLevel> firstLevel = new TreeMap<>();
    private final List<Integer> secondLevel = new ArrayList<>();

    SegmentBitmaps(Segment segment) {
        this.segment = segment;
    }

    /** Takes in a new extent, and returns how many of its first blocks become bitmaps. */
    int cover(int address, int blocks, int position) {
        if (position > 0 && at(position).blocks() + blocks <= SHARED_BLOCKS) {
            at(position).ranges().add(new Range(address, blocks));
            return 0;
        }
        int span = blocks <= 128 ? 64 : blocks <= 1024 ? 256 : 1024;
        int count = (blocks + span - 1) / span;
        int taken = count;
        if (firstLevel.size() + count > secondLevel.size() * childrenPerBlock()) {
            secondLevel.add(address + taken++);
        }
        for (int i = 0; i < count; i++) {
            List<Range> ranges = new ArrayList<>();
            ranges.add(new Range(address + i * span, Math.min(span, blocks - i * span)));
            int metadata = i > 0 ? 0 : position == 0 ? taken + 1 : taken;
            int start = position + i * span;
            firstLevel.put(start, new FirstLevel(address + i, start, firstLevel.size(), metadata, ranges));
        }
        return taken;
    }

    /** The address of the bitmap for the block at this position in the segment. */
    int covering(int position) {
        return at(position).address();
    }

    List<Integer> secondLevel() {
        return secondLevel;
    }

    void write(Mark high, BitSet unformatted) {
        List<FirstLevel> all = List.copyOf(firstLevel.values());
        for (FirstLevel bitmap : all) {
            BlockBody body = (block, scn) -> writeFirstLevel(block, bitmap, high, unformatted);
            segment.space().put(bitmap.address(), BlockType.LEVEL_1, body);
        }
        for (int i = 0; i < secondLevel.size(); i++) {
            int first = i * childrenPerBlock();
            List<FirstLevel> children = all.subList(first, Math.min(all.size(), first + childrenPerBlock()));
            segment.space().put(secondLevel.get(i), BlockType.LEVEL_2, (b, scn) -> writeSecondLevel(b, children));
        }
    }

    private void writeFirstLevel(ByteBuffer block, FirstLevel bitmap, Mark high, BitSet unformatted) {
        int bits = segment.kind().bitsPerBlock();
        int blocks = bitmap.blocks();
        int formatted = 0;
        for (int i = 0; i < blocks; i++) {
            int position = bitmap.position() + i;
            if (position < high.position() && !unformatted.get(position)) {
                // Values above FULL tell how much room is left; the latest blocks have some.
                boolean roomy = bits == 4 && i >= bitmap.metadata() && position >= high.position() - 4;
                int state = roomy ? 2 + position % 4 : FULL;
                int at = BITS + i * bits / Byte.SIZE;
                block.put(at, (byte) (block.get(at) | state << (Byte.SIZE - bits - i * bits % Byte.SIZE)));
                formatted++;
            }
        }
        block.putInt(76, bits).putInt(80, -1).putInt(84, blocks - formatted);
        block.putInt(88, bitmap.metadata()).putInt(92, blocks);
        block.put(96, (byte) bitmap.ranges().size()).put(98, (byte) 1);
        block.putInt(144, secondLevel.get(bitmap.index() / childrenPerBlock()));
        block.putInt(148, bitmap.index() % childrenPerBlock());
        if (covering(high.position() - 1) == bitmap.address()) {
            high.write(block, 152);
        }
        block.putInt(192, segment.dataObjectId()).position(RANGES);
        int index = 0;
        for (Range range : bitmap.ranges()) {
            block.putInt(range.address()).putInt(range.blocks()).putInt(index);
            index += range.blocks();
        }
    }

    private void writeSecondLevel(ByteBuffer block, List<FirstLevel> children) {
        block.putInt(76, segment.header().address()).putInt(80, children.size()).putInt(84, children.size());
        block.putInt(104, segment.dataObjectId()).putInt(108, 1).position(CHILDREN);
        for (FirstLevel child : children) {
            block.putInt(child.address()).putShort((short) 5).putShort((short) 1);
        }
    }

    private FirstLevel at(int position) {
        return Objects.requireNonNull(firstLevel.floorEntry(position)).getValue();
    }

    private int childrenPerBlock() {
        return (segment.space().format().size() - CHILDREN - 20) / CHILD_BYTES;
    }
}
