package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;

/** The SYSTEM rollback segment, with a transaction table in which every transaction has finished. */
public final class RollbackSegment {
    private static final int CONTROL_BYTES = 104;
    private static final int SLOT_BYTES = 40;
    private static final int FINISHED = 9;

    private RollbackSegment() {}

    public static Segment write(Space system, int block) {
        system.pin(0, block);
        Segment segment = new Segment(system, SegmentKind.TABLE, 0, 0);
        Mark start = Mark.at(segment.extents(), 1);
        BlockBody extents = new SegmentHeader(segment).header(start, start);
        system.put(segment.header().address(), BlockType.ROLLBACK_HEADER, (header, scn) -> {
            extents.fill(header, scn);
            int control = BlockFormat.HEADER_BYTES + header.getShort(44);
            int slots = (header.capacity() - BlockFormat.TAIL_BYTES - control - CONTROL_BYTES) / SLOT_BYTES;
            header.putShort(control + 30, (short) (slots - 1)).putShort(control + 32, (short) 0x8002);
            header.putShort(control + 36, (short) CONTROL_BYTES);
            for (int slot = 0; slot < slots; slot++) {
                int at = control + CONTROL_BYTES + SLOT_BYTES * slot;
                system.format().putScn(header, at + 8, scn);
                header.putInt(at, 1).put(at + 16, (byte) FINISHED);
                header.putShort(at + 18, (short) (slot + 1 < slots ? slot + 1 : -1));
            }
        });
        return segment;
    }
}
