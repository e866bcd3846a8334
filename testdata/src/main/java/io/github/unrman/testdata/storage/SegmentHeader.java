package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Writes a segment's header block, and the map blocks that carry on its list of extents. */
final class SegmentHeader {
    private static final int MSSM_MAP = 92;
    private static final int ASSM_MAP = 264;
    private static final int CHAINED_MAP = 20;
    private static final int MAP_HEADER_BYTES = 16;
    private static final int ENTRY_BYTES = 8;

    private final Segment segment;
    private final SegmentBitmaps bitmaps;
    private final List<List<Extent>> maps = new ArrayList<>();

    SegmentHeader(Segment segment) {
        this.segment = segment;
        bitmaps = segment.bitmaps();
        for (Extent extent : segment.extents()) {
            if (extent.mapIndex() == 0) {
                maps.add(new ArrayList<>());
            }
            maps.get(maps.size() - 1).add(extent);
        }
    }

    /** How many extents the header or map block at this address lists. An 8K header lists 307 or 505. */
    static int capacity(Segment segment, int map) {
        int size = segment.space().format().size();
        if (map == segment.extents().get(0).map()) {
            return segment.assm() ? (size - 824) / 24 : size / 16 - 7;
        }
        return (size - 64) / (segment.assm() ? 2 * ENTRY_BYTES : ENTRY_BYTES);
    }

    void write(Mark low, Mark high) {
        boolean assm = segment.assm();
        segment.space().put(address(0), assm ? BlockType.ASSM_HEADER : BlockType.MSSM_HEADER, header(low, high));
        for (int i = 1; i < maps.size(); i++) {
            int index = i;
            int type = assm ? BlockType.ASSM_MAP : BlockType.MSSM_MAP;
            segment.space().put(address(i), type, (block, scn) -> writeMap(block, CHAINED_MAP, index));
        }
    }

    BlockBody header(Mark low, Mark high) {
        boolean assm = segment.assm();
        return (block, scn) -> {
            int mapEnd = writeMap(block, assm ? ASSM_MAP : MSSM_MAP, 0);
            int unlisted = segment.extents().stream().mapToInt(Extent::unlisted).sum();
            block.putInt(28, maps.size() == 1 ? 0 : address(maps.size() - 1)).putInt(32, maps.size() - 1);
            block.putInt(36, segment.extentCount()).putInt(40, segment.blocks() - unlisted);
            block.putShort(44, (short) (mapEnd - BlockFormat.HEADER_BYTES));
            high.write(block, 48);
            if (assm) {
                low.write(block, 92);
                block.putInt(124, bitmaps.covering(low.position() - 1));
                block.putInt(128, bitmaps.covering(high.position() - 1));
                writeBitmapDirectory(block, mapEnd + ENTRY_BYTES * capacity(segment, address(0)));
            }
        };
    }

    private void writeBitmapDirectory(ByteBuffer block, int at) {
        List<Integer> secondLevel = bitmaps.secondLevel();
        int last = secondLevel.get(secondLevel.size() - 1);
        block.putInt(208, segment.kind().headerCode()).putInt(212, block.capacity());
        block.putInt(220, at - BlockFormat.HEADER_BYTES).putInt(228, last).putInt(232, secondLevel.size());
        block.putInt(236, bitmaps.covering(segment.blocks() - 1)).putInt(240, last);
        for (int i = 0; i < secondLevel.size(); i++) {
            block.putInt(at + Integer.BYTES * i, secondLevel.get(i));
        }
    }

    /** Returns where the room for entries ends. With bitmaps, the auxiliary map starts there. */
    private int writeMap(ByteBuffer block, int at, int index) {
        List<Extent> extents = maps.get(index);
        // Neither the place of a header's next pointer nor that of a map block's entries is settled.
        SplittableRandom unsettled = segment.space().layout().random(ASSM_MAP);
        int next = unsettled.nextBoolean() && at == ASSM_MAP ? at - 4 : at + 4;
        int entries = at + MAP_HEADER_BYTES + (index == 0 ? 0 : Integer.BYTES * unsettled.nextInt(7));
        int end = entries + ENTRY_BYTES * capacity(segment, address(index));
        block.putInt(at, extents.size()).putInt(next, index + 1 < maps.size() ? address(index + 1) : 0);
        block.putInt(at + 8, segment.dataObjectId()).putInt(at + 12, segment.assm() ? 0x10000000 : 0x40000000);
        for (Extent extent : extents) {
            int offset = ENTRY_BYTES * extent.mapIndex();
            block.putInt(entries + offset, extent.address() + extent.unlisted());
            block.putInt(entries + offset + 4, extent.blocks() - extent.unlisted());
            if (segment.assm()) {
                block.putInt(end + offset, bitmaps.covering(extent.position()));
                block.putInt(end + offset + 4, extent.address() + extent.metadata());
            }
        }
        return end;
    }

    private int address(int map) {
        return maps.get(map).get(0).map();
    }
}
