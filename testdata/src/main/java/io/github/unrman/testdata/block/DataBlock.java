package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A heap or cluster block: the data header (kdbh), its directories, and row pieces from the end down. */
public final class DataBlock implements BlockBody {
    public static final int COMPRESSED = 0x40;
    public static final int ROW_DEPENDENCIES = 0x20;
    public static final int SLOT_BYTES = 2;

    private static final int HEADER_BYTES = 14;
    private static final int TABLE_BYTES = 4;
    /** Oracle keeps room for every row to become a forwarding address. */
    private static final int LEAST_ROW_BYTES = 9;

    private static final int SLOTS_PER_HOLE = 23;
    private static final byte[] FREE_SLOT = {};

    private final TransactionHeader header;
    private final List<List<byte[]>> tables = new ArrayList<>();
    private final int flags;
    private byte[] headerExtension = {};
    private byte[] stale = {};
    private boolean holes;
    private int charged;

    public DataBlock(TransactionHeader header, int tableCount, int flags) {
        this.header = header;
        this.flags = flags;
        for (int i = 0; i < tableCount; i++) {
            tables.add(new ArrayList<>());
        }
    }

    public TransactionHeader header() {
        return header;
    }

    /** What adding a piece of this length takes from {@link #free}. */
    public static int cost(int pieceBytes) {
        return Math.max(pieceBytes, LEAST_ROW_BYTES) + SLOT_BYTES;
    }

    public int free() {
        return header.room() - directoryStart() - charged;
    }

    public int slots(int table) {
        return tables.get(table).size();
    }

    /** Returns the piece's slot within its table. */
    public int add(int table, byte[] piece) {
        charged += cost(piece.length);
        tables.get(table).add(piece);
        return slots(table) - 1;
    }

    public void addFreeSlot(int table) {
        charged += SLOT_BYTES;
        tables.get(table).add(FREE_SLOT);
    }

    /** Leaves {@link #free} alone, so that the rows added next land where they would have. */
    public void replace(int table, int slot, byte[] piece) {
        tables.get(table).set(slot, piece);
    }

    /** Bytes to leave in the free gap, if they fit. */
    public void leaveStale(byte[] bytes) {
        stale = bytes;
    }

    /** Leaves old copies of a few pieces among the others, as updates do, as far as they fit. */
    public void leaveHoles() {
        holes = true;
    }

    /** The bytes that a compressed block has between its data header and its table directory. */
    public void extendHeader(byte[] bytes) {
        headerExtension = bytes;
    }

    @Override
    public void fill(ByteBuffer block, long scn) {
        List<byte[]> slots = new ArrayList<>();
        ByteBuffer data = block.slice(header.end(), header.room()).order(block.order());
        data.put(HEADER_BYTES, headerExtension).position(HEADER_BYTES + headerExtension.length);
        for (List<byte[]> table : tables) {
            data.putShort((short) slots.size()).putShort((short) table.size());
            slots.addAll(table);
        }
        int freeBegin = directoryStart() + SLOT_BYTES * slots.size();
        int freeEnd = header.room();
        int available = freeEnd
                - freeBegin
                - slots.stream().mapToInt(piece -> piece.length).sum();
        if (available < 0) {
            throw new IllegalStateException("the changed rows no longer fit their block");
        }
        int spare = holes ? available / 2 : 0;
        for (int slot = 0; slot < slots.size(); slot++) {
            byte[] piece = slots.get(slot);
            if (slot % SLOTS_PER_HOLE == 1 && piece.length <= spare) {
                spare -= piece.length;
                freeEnd -= piece.length;
                data.put(freeEnd, piece);
            }
            freeEnd -= piece.length;
            data.put(freeEnd, piece).putShort((short) freeEnd);
        }
        data.put(0, (byte) flags).put(1, (byte) tables.size()).putShort(2, (short) slots.size());
        data.putShort(4, (short) linkFreeSlots(data, slots));
        data.putShort(6, (short) freeBegin).putShort(8, (short) freeEnd);
        data.putShort(10, (short) available).putShort(12, (short) (available + deletedBytes(slots)));
        if (stale.length <= freeEnd - freeBegin) {
            data.put(freeEnd - stale.length, stale);
        }
        // The symbols of a compressed block have no lock byte.
        List<byte[]> rows = (flags & COMPRESSED) != 0 ? tables.get(tables.size() - 1) : slots;
        header.write(block, scn, rows.stream().filter(row -> row.length > 0).toList());
    }

    /** The symbols of a compressed block have no flag, so nothing is counted there. */
    private int deletedBytes(List<byte[]> slots) {
        return slots.stream()
                .filter(piece -> (flags & COMPRESSED) == 0 && piece.length > 0 && (piece[0] & RowPiece.DELETED) != 0)
                .mapToInt(piece -> piece.length)
                .sum();
    }

    private int linkFreeSlots(ByteBuffer data, List<byte[]> slots) {
        int next = -1;
        for (int slot = slots.size() - 1; slot >= 0; slot--) {
            if (slots.get(slot).length == 0) {
                data.putShort(directoryStart() + SLOT_BYTES * slot, (short) next);
                next = slot;
            }
        }
        return next;
    }

    private int directoryStart() {
        return HEADER_BYTES + headerExtension.length + TABLE_BYTES * tables.size();
    }
}
