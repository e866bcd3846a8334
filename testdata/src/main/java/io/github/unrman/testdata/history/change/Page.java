package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.DataBlock;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.block.TransactionHeader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of a heap or cluster block, changed in place as Oracle does: a piece that changes length is written anew
 * below the others, and its old bytes stay until the block is compacted.
 */
public final class Page implements Body {
    private static final int HEADER_BYTES = 14;
    private static final int TABLE_BYTES = 4;
    private static final int SLOT_BYTES = 2;
    private static final int STUB_BYTES = 2;
    private static final int MEMBERS = 3;
    private static final int COMMITTED_MEMBERS = 5;
    private static final int FREE = -1;

    private final Bytes block;
    private final RowFormat format;
    private final ItlList itls;
    /** For each table, where in the block each slot's piece starts. */
    private final List<List<Integer>> tables = new ArrayList<>();

    private final boolean compressed;
    private final int headerBytes;
    private int freeEnd;

    public Page(Bytes block, RowFormat format) {
        this.block = block;
        this.format = format;
        itls = new ItlList(block);
        int base = itls.dataStart();
        compressed = (block.u8(base) & DataBlock.COMPRESSED) != 0;
        headerBytes = HEADER_BYTES + (compressed ? form().headerBytes() : 0);
        int directory = base + headerBytes + TABLE_BYTES * block.u8(base + 1);
        for (int at = base + headerBytes; at < directory; at += TABLE_BYTES) {
            List<Integer> slots = new ArrayList<>();
            for (int slot = 0; slot < block.u16(at + 2); slot++) {
                int offset = block.u16(directory + SLOT_BYTES * (block.u16(at) + slot));
                slots.add(offset == 0xFFFF || offset < block.u16(base + 6) ? FREE : base + offset);
            }
            tables.add(slots);
        }
        freeEnd = base + block.u16(base + 8);
    }

    /** Makes an empty block. {@code bitmap} is its first-level bitmap, or 0 in a freelist segment. */
    public static void format(Bytes block, int dataObjectId, int bitmap, int itlCount, long scn) {
        block.zero(BlockFormat.HEADER_BYTES, 44 + Itl.BYTES * itlCount + 8 + HEADER_BYTES);
        block.u8(20, TransactionHeader.TABLE).u32(24, dataObjectId).scn(28, scn);
        block.u16(36, itlCount).u8(38, bitmap == 0 ? 0x03 : 0x32).u32(40, bitmap);
        int base = new ItlList(block).dataStart();
        int room = block.length() - BlockFormat.TAIL_BYTES - base;
        block.u16(base + 4, FREE).u16(base + 6, HEADER_BYTES).u16(base + 8, room);
        block.u16(base + 10, room - HEADER_BYTES).u16(base + 12, room - HEADER_BYTES);
    }

    @Override
    public ItlList itls() {
        return itls;
    }

    public int slots(int table) {
        return table < tables.size() ? tables.get(table).size() : 0;
    }

    public boolean holds(int table, int slot) {
        return slot < slots(table) && live(tables.get(table).get(slot));
    }

    public Piece piece(int table, int slot) {
        if (!holds(table, slot)) {
            throw new IllegalStateException("no row piece in slot " + slot + " of table " + table);
        }
        return Piece.read(block, tables.get(table).get(slot), format);
    }

    /** The lock byte, which a deleted piece has too. */
    public int lock(int table, int slot) {
        int at = slot < slots(table) ? tables.get(table).get(slot) : FREE;
        return at == FREE ? 0 : block.u8(at + 1);
    }

    /** The lowest slots that new pieces may take. */
    public List<Integer> vacancies(int table, int count) {
        return IntStream.iterate(0, slot -> slot + 1)
                .filter(slot -> !holds(table, slot) && lock(table, slot) == 0)
                .limit(count)
                .boxed()
                .toList();
    }

    public boolean empty() {
        return tables.stream().allMatch(List::isEmpty);
    }

    /** The bytes that a change may take, once the block is compacted. */
    public int available() {
        return end() - directoryEnd() - charged() - credits();
    }

    public boolean compressed() {
        return compressed;
    }

    public CompressedForm form() {
        return new CompressedForm(block, itls.dataStart());
    }

    /** A row of a compressed block, as it is stored. */
    public byte[] compressedRow(int slot) {
        return block.range(tables.get(CompressedForm.ROWS).get(slot), length(block, CompressedForm.ROWS, slot));
    }

    public byte[][] compressedCells(int slot) {
        return form().cells(tables.get(CompressedForm.ROWS).get(slot), tables.get(0));
    }

    public void put(int table, int slot, Piece piece) {
        put(table, slot, piece.encode(format));
    }

    void put(int table, int slot, byte[] bytes) {
        if (holds(table, slot) && length(block, table, slot) == bytes.length) {
            block.put(tables.get(table).get(slot), bytes);
            return;
        }
        while (tables.size() <= table) {
            tables.add(new ArrayList<>());
        }
        while (slots(table) <= slot) {
            tables.get(table).add(FREE);
        }
        free(table, slot);
        makeGap(bytes.length);
        freeEnd -= bytes.length;
        block.put(freeEnd, bytes);
        tables.get(table).set(slot, freeEnd);
    }

    /** Brings the data header, the directories and the lock counts up to date. */
    @Override
    public void write() {
        int base = itls.dataStart();
        int directory = base + headerBytes + TABLE_BYTES * tables.size();
        List<Integer> slots = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            int at = base + headerBytes + TABLE_BYTES * table;
            block.u16(at, slots.size()).u16(at + 2, slots(table));
            slots.addAll(tables.get(table));
        }
        int nextFree = FREE;
        int[] locks = new int[itls.count() + 1];
        for (int slot = slots.size() - 1; slot >= 0; slot--) {
            int at = slots.get(slot);
            block.u16(directory + SLOT_BYTES * slot, at == FREE ? nextFree : at - base);
            nextFree = at == FREE ? slot : nextFree;
            locks[at == FREE || (compressed && slot < slots(0)) ? 0 : block.u8(at + 1)]++;
        }
        for (int itl = 1; itl <= itls.count(); itl++) {
            itls.setLocks(itl, locks[itl]);
        }
        int available = Math.max(0, available());
        block.u8(base, compressed ? block.u8(base) : 0)
                .u8(base + 1, tables.size())
                .u16(base + 2, slots.size())
                .u16(base + 4, nextFree);
        block.u16(base + 6, directoryEnd() - base).u16(base + 8, freeEnd - base);
        block.u16(base + 10, available).u16(base + 12, available + credits());
    }

    void setLock(int table, int slot, int itl) {
        block.u8(tables.get(table).get(slot) + 1, itl);
    }

    void markDeleted(int table, int slot, int itl) {
        int at = tables.get(table).get(slot);
        block.u8(at, block.u8(at) | RowPiece.DELETED).u8(at + 1, itl);
    }

    void free(int table, int slot) {
        tables.get(table).set(slot, FREE);
    }

    /** Keeps count, in its cluster key, of a member that comes or goes. */
    void count(Piece piece, int change) {
        if (piece.is(RowPiece.MEMBER) && piece.is(RowPiece.FIRST)) {
            int at = tables.get(0).get(piece.keySlot()) + MEMBERS;
            block.u16(at, block.u16(at) + change);
        }
    }

    @Override
    public void releaseLocks(int itl) {
        for (List<Integer> slots : tables.subList(compressed ? CompressedForm.ROWS : 0, tables.size())) {
            for (int at : slots) {
                if (at != FREE && block.u8(at + 1) == itl) {
                    block.u8(at + 1, 0);
                }
                if (live(at) && (block.u8(at) & RowPiece.KEY) != 0) {
                    block.u16(at + COMMITTED_MEMBERS, block.u16(at + MEMBERS));
                }
            }
        }
    }

    @Override
    public void addItl() {
        makeGap(Itl.BYTES);
        byte[] header = block.range(itls.dataStart(), headerBytes);
        itls.grow();
        block.put(itls.dataStart(), header);
    }

    int charged() {
        int bytes = 0;
        for (int table = 0; table < tables.size(); table++) {
            for (int slot = 0; slot < slots(table); slot++) {
                int length = tables.get(table).get(slot) == FREE ? 0 : length(block, table, slot);
                bytes += !isSymbols(table) && holds(table, slot) ? Piece.charge(length) : length;
            }
        }
        return bytes;
    }

    private int credits() {
        return IntStream.rangeClosed(1, itls.count()).map(itls::credit).sum();
    }

    /** Compacts the block if it must. Of a deleted piece, committed or not, only the flags and the lock are kept. */
    private void makeGap(int bytes) {
        if (freeEnd - directoryEnd() >= bytes) {
            return;
        }
        Bytes before = block.copy();
        freeEnd = end();
        // Symbols name each other, so none is given its new place until all are measured.
        List<List<Integer>> moved = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            List<Integer> slots = new ArrayList<>(tables.get(table));
            for (int slot = 0; slot < slots.size(); slot++) {
                if (slots.get(slot) != FREE) {
                    int length = length(before, table, slot);
                    freeEnd -= length;
                    block.put(freeEnd, before.range(slots.get(slot), length));
                    slots.set(slot, freeEnd);
                }
            }
            moved.add(slots);
        }
        Collections.copy(tables, moved);
        if (freeEnd - directoryEnd() < bytes) {
            throw new IllegalStateException("the block has no room for " + bytes + " bytes");
        }
    }

    private boolean isSymbols(int table) {
        return compressed && table < CompressedForm.ROWS;
    }

    /** What a slot's item needs, in this block or a copy of it. */
    private int length(Bytes bytes, int table, int slot) {
        int at = tables.get(table).get(slot);
        if (!isSymbols(table) && (bytes.u8(at) & RowPiece.DELETED) != 0) {
            return STUB_BYTES;
        }
        if (!compressed) {
            return Piece.lengthAt(bytes, at);
        }
        CompressedForm form = new CompressedForm(bytes, itls.dataStart());
        return isSymbols(table) ? form.expandSymbol(slot, tables.get(0), new ArrayList<>()) - at : form.rowLength(at);
    }

    private boolean live(int at) {
        return at != FREE && (block.u8(at) & RowPiece.DELETED) == 0;
    }

    private int directoryEnd() {
        int end = itls.dataStart() + headerBytes;
        for (List<Integer> slots : tables) {
            end += TABLE_BYTES + SLOT_BYTES * slots.size();
        }
        return end;
    }

    private int end() {
        return block.length() - BlockFormat.TAIL_BYTES;
    }
}
