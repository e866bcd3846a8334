package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.space.Extent;
import io.github.unrman.block.space.SegmentHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The slots in an undo segment's header (ktuxc, ktuxe), which record how its latest transactions ended. The offsets
 * are those of a published 11.2 SYSTEM rollback segment, and of BBED's listing.
 *
 * @param area where its control area starts
 */
public record TransactionTable(Block block, int area) {
    public static final int FINISHED = 9;
    public static final int ACTIVE = 10;

    private static final int EXTENT_MAP_END = 44;
    private static final int EXTENTS = 108;
    private static final int LATEST_BEGIN = 8;
    private static final int OLDEST = 28;
    private static final int NEWEST = 30;
    private static final int MAGIC = 32;
    private static final int AREA_SIZE = 36;
    private static final int SLOTS = 104;
    private static final Set<Integer> MAGICS = Set.of(0x8002, 0x8201, 0xB000);

    private static final int SLOT_SIZE = 40;
    private static final int SLOT_SCN = 8;
    private static final int SLOT_STATE = 16;
    private static final int SLOT_NEXT = 18;
    private static final int NO_SLOT = 0xFFFF;

    /**
     * One slot.
     *
     * @param scn when its transaction finished; while it is active, its start or 0
     */
    public record Slot(long wrap, long scn, int state) {}

    /** An automatic undo header keeps a retention table of unknown size first, so there the table is searched for. */
    public static TransactionTable read(Block block) {
        int type = CacheHeader.type(block);
        if (type == BlockType.ROLLBACK_SEGMENT_HEADER) {
            TransactionTable table = new TransactionTable(block, CacheHeader.SIZE + block.u16(EXTENT_MAP_END));
            Expect.that(table.statesItsSize(), "no transaction table follows its extent map", table.area);
            return table;
        }
        Expect.that(type == BlockType.UNDO_SEGMENT_HEADER, "it is not an undo segment header, by its type", type);
        List<TransactionTable> found = IntStream.iterate(
                        CacheHeader.SIZE, at -> at + SLOTS < block.size(), at -> at + 4)
                .mapToObj(at -> new TransactionTable(block, at))
                .filter(TransactionTable::isProved)
                .toList();
        Expect.that(found.size() == 1, "it does not hold exactly one sound transaction table", found.size());
        return found.get(0);
    }

    /** No transaction whose slot has been used again finished later than this. */
    public long reuseScn() {
        return Scn.read(block, area);
    }

    /** The first undo record of the transaction that began last, which holds what the table was before. */
    public Uba latestBegin() {
        return Uba.read(block, area + LATEST_BEGIN);
    }

    /** The segment's extents, as far as its header lists them. */
    public List<Extent> extents() {
        int count = (int) Math.min(block.u32(SegmentHeader.MSSM_MAP), (area - EXTENTS) / 8);
        return IntStream.range(0, count)
                .mapToObj(i -> new Extent(block.i32(EXTENTS + 8 * i), block.u32(EXTENTS + 8 * i + 4)))
                .toList();
    }

    public Slot slot(int slot) {
        int at = slotOffset(slot);
        return new Slot(block.u32(at), Scn.read(block, at + SLOT_SCN), block.u8(at + SLOT_STATE));
    }

    /** A copy of the header with some slots replaced, and its list of finished slots in order again. */
    public Block with(Map<Integer, Slot> changed) {
        Map<Integer, Slot> slots = new TreeMap<>(changed);
        Objects.requireNonNullElse(finishedSlots(), List.<Integer>of())
                .forEach(number -> slots.putIfAbsent(number, slot(number)));
        List<Map.Entry<Integer, Slot>> byEnd = new ArrayList<>(slots.entrySet());
        byEnd.sort(Comparator.comparingLong(entry -> entry.getValue().scn()));
        Block header = block.copy();
        int link = area + OLDEST;
        ByteBuffer bytes = header.buffer().putShort(area + NEWEST, (short) NO_SLOT);
        for (Map.Entry<Integer, Slot> entry : byEnd) {
            Slot slot = entry.getValue();
            int at = slotOffset(entry.getKey());
            bytes.putInt(at, (int) slot.wrap()).put(at + SLOT_STATE, (byte) slot.state());
            putScn(bytes, at + SLOT_SCN, slot.scn());
            if (slot.wrap() > slot(entry.getKey()).wrap()) {
                putScn(bytes, area, Math.max(reuseScn(), slot.scn()));
            }
            if (slot.state() == FINISHED) {
                bytes.putShort(link, entry.getKey().shortValue());
                bytes.putShort(area + NEWEST, entry.getKey().shortValue());
                link = at + SLOT_NEXT;
            }
        }
        bytes.putShort(link, (short) NO_SLOT);
        return header;
    }

    private static void putScn(ByteBuffer bytes, int at, long scn) {
        bytes.putInt(at, (int) scn).putShort(at + 4, (short) (scn >>> 32));
    }

    private int slotOffset(int slot) {
        return area + SLOTS + SLOT_SIZE * slot;
    }

    private boolean statesItsSize() {
        return block.u16(area + AREA_SIZE) == SLOTS;
    }

    /** The list proves the place and the slots' layout. Only one too short for that needs a known magic. */
    private boolean isProved() {
        List<Integer> finished = statesItsSize() ? finishedSlots() : null;
        return finished != null && (finished.size() > 2 || MAGICS.contains(block.u16(area + MAGIC)));
    }

    /** Null unless the links lead from the oldest slot to the newest, through finished ones in the order of their SCNs. */
    private @Nullable List<Integer> finishedSlots() {
        List<Integer> finished = new ArrayList<>();
        int room = (block.size() - area - SLOTS) / SLOT_SIZE;
        int last = NO_SLOT;
        for (int next = block.u16(area + OLDEST); next != NO_SLOT; next = block.u16(slotOffset(last) + SLOT_NEXT)) {
            if (next >= room
                    || finished.size() == room
                    || slot(next).state() != FINISHED
                    || (last != NO_SLOT && slot(next).scn() < slot(last).scn())) {
                return null;
            }
            finished.add(next);
            last = next;
        }
        return last == NO_SLOT || last == block.u16(area + NEWEST) ? finished : null;
    }
}
