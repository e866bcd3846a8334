package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Undo segments, with transaction tables in which every transaction has finished. */
public final class RollbackSegment {
    public static final int AUTOMATIC_HEADER = 0x26;
    /** Every control area has this at {@link #OPTIMAL}, by which the writer finds it again. */
    public static final int NO_OPTIMAL_SIZE = 0x7FFFFFFE;

    public static final int OPTIMAL = 40;

    private static final int CONTROL_BYTES = 104;
    private static final int SLOT_BYTES = 40;
    private static final int FINISHED = 9;

    private RollbackSegment() {}

    /** The one in SYSTEM. */
    public static Segment write(Space system, int block) {
        system.pin(0, block);
        return write(system, 0, BlockType.ROLLBACK_HEADER, (header, scn) -> {
            int control = mapEnd(header);
            writeControl(header, control, 0x8002, room(header) / SLOT_BYTES);
            writeSlots(system.format(), header, control, slot -> 1, slot -> scn);
        });
    }

    /** An automatic one. Its slots all have this wrap#, and finished by this SCN. */
    public static Segment automatic(Space space, int number, int wrap, long scn) {
        return write(
                space,
                number,
                AUTOMATIC_HEADER,
                (header, unused) -> formatAutomatic(
                        space.format(), header, slot -> wrap, scn, new SplittableRandom(31 * scn + number)));
    }

    /** Writes a retention table, then a transaction table. No source gives that one's place, so a seed does. */
    public static void formatAutomatic(
            BlockFormat format, ByteBuffer header, IntUnaryOperator wraps, long scn, SplittableRandom random) {
        header.putShort(44, (short) (header.capacity() / 2 - 16));
        int retention = mapEnd(header);
        boolean extended = format.wideScn() || random.nextBoolean();
        int slots = Math.min(extended ? 34 : 48, room(header) * 3 / 4 / SLOT_BYTES);
        int control = retention + 4 * random.nextInt(2, (room(header) - slots * SLOT_BYTES) / 4 + 1);
        for (int at = retention; at < Math.min(control, retention + 40); at += 4) {
            header.putInt(at, 1_772_400_000 + random.nextInt(90_000));
        }
        writeControl(header, control, extended ? 0xB000 : 0x8201, slots);
        format.putScn(header, control, scn - slots - 1);
        writeSlots(format, header, control, wraps, slot -> scn - slots + slot);
    }

    private static Segment write(Space space, int number, int type, BlockBody table) {
        Segment segment = new Segment(space, SegmentKind.TABLE, -number, 0);
        Mark start = Mark.at(segment.extents(), 1);
        BlockBody extents = new SegmentHeader(segment).header(start, start);
        space.put(segment.header().address(), type, (header, scn) -> {
            extents.fill(header, scn);
            table.fill(header, scn);
        });
        return segment;
    }

    private static void writeControl(ByteBuffer header, int control, int magic, int slots) {
        header.putShort(control + 30, (short) (slots - 1)).putShort(control + 32, (short) magic);
        header.putShort(control + 34, (short) 1).putShort(control + 36, (short) CONTROL_BYTES);
        header.putInt(control + OPTIMAL, NO_OPTIMAL_SIZE);
    }

    private static void writeSlots(
            BlockFormat format, ByteBuffer header, int control, IntUnaryOperator wraps, IntToLongFunction ends) {
        int last = header.getShort(control + 30);
        for (int slot = 0; slot <= last; slot++) {
            int at = control + CONTROL_BYTES + SLOT_BYTES * slot;
            format.putScn(header, at + 8, ends.applyAsLong(slot));
            header.putInt(at, wraps.applyAsInt(slot)).put(at + 16, (byte) FINISHED);
            header.putShort(at + 18, (short) (slot < last ? slot + 1 : -1));
        }
    }

    private static int mapEnd(ByteBuffer header) {
        return BlockFormat.HEADER_BYTES + header.getShort(44);
    }

    /** For slots, and whatever comes between the extent map and the control area. */
    private static int room(ByteBuffer header) {
        return header.capacity() - BlockFormat.TAIL_BYTES - mapEnd(header) - CONTROL_BYTES;
    }
}
