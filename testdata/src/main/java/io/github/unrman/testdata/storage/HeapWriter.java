package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.DataBlock;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.block.RowPiece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Packs rows into the blocks of a heap or cluster, chaining those that do not fit. */
public final class HeapWriter implements RowSink {
    /** More than the headers and directories of any block that is opened here take, beside its table directory. */
    private static final int BLOCK_OVERHEAD = 200;

    private static final int MOST_KEYS = 255;
    private static final int ROWS_PER_LITTER = 64;

    private final HeapBlocks blocks;
    private final RowFormat format;
    private final int reserve;
    private final int mostCellBytes;
    private final SplittableRandom random;
    /** Takes the heads of rows. */
    private @Nullable OpenBlock main;
    /** Takes the other pieces. */
    private @Nullable OpenBlock spill;

    private byte @Nullable [][] key;
    private int keySlot = -1;
    private int spillKeySlot = -1;
    private int members;
    private long rows;

    public HeapWriter(HeapBlocks blocks, int percentFree) {
        this.blocks = blocks;
        format = blocks.format();
        int size = format.block().size();
        reserve = size * percentFree / 100;
        mostCellBytes = size - BLOCK_OVERHEAD - 4 * blocks.tables();
        random = blocks.segment().space().layout().random(blocks.segment().dataObjectId());
    }

    @Override
    public void insert(byte[][] cells, RowState state, LongConsumer placed) {
        placed.accept(insert(0, RowPiece.whole(cells), state));
    }

    /** Makes the rows that follow members of this cluster key. */
    void startKey(byte[][] cells) {
        key = cells;
        keySlot = -1;
        spillKeySlot = -1;
    }

    /** Stores a row, or without the head flag the end of one, and returns the address of its first piece. */
    long insert(int table, RowPiece row, RowState state) {
        int member = key == null ? 0 : RowPiece.MEMBER;
        int room = mostCellBytes - keyCost();
        if (state.migrated() || state.chained() || !row.fits(room)) {
            return insertPieces(table, row, state, room);
        }
        RowPiece whole = row.with(member);
        if (blocks.littered() && (++rows == 2 || random.nextInt(ROWS_PER_LITTER) == 0)) {
            litter(table, whole);
        }
        OpenBlock block = mainWithRoom(whole.cellBytes());
        int lock = block.admit(state);
        long address = block.nextAddress(table);
        byte[] piece = format.encode(whole.with(state.flags()), lock, 0, 0, keySlot);
        int slot = block.data.add(table, piece);
        if (state.update() != null) {
            RowPiece updated = RowPiece.whole(state.update()).with(member | state.flags());
            block.data.replace(table, slot, format.encode(updated, lock, 0, 0, keySlot));
        }
        if (slot == 0 && blocks.littered()) {
            byte[] stale = format.encode(whole, 0, 0, 0, keySlot);
            block.data.leaveStale(stale);
            blocks.offerStale(stale);
        }
        countMember(block);
        return address;
    }

    /** Ends the current block of heads, so that the next row starts a new one. */
    void endBlock() {
        if (main != null) {
            main.write();
            main = null;
        }
    }

    @Override
    public void finish() {
        endBlock();
        if (spill != null) {
            spill.write();
        }
        blocks.finish();
    }

    private long insertPieces(int table, RowPiece row, RowState state, int room) {
        if (state.update() != null) {
            throw new IllegalArgumentException("only a row that is stored in one piece can be updated");
        }
        int pieceBytes = state.chained() ? Math.min(room, Math.max(2, row.cellBytes() / 3)) : room;
        List<RowPiece> pieces = new ArrayList<>();
        if (state.migrated()) {
            pieces.add(new RowPiece(RowPiece.HEAD, new byte[0][]));
        }
        pieces.addAll(row.without(state.migrated() ? RowPiece.HEAD : 0).cut(pieceBytes));
        // A row that is only too wide keeps its pieces in one block.
        int allBytes = row.cellBytes() + (pieces.size() - 1) * DataBlock.cost(RowFormat.MOST_OVERHEAD);
        boolean together = !state.migrated() && !state.chained() && allBytes <= room;
        RowPiece head = stored(pieces.get(0), state);
        OpenBlock home = mainWithRoom(together ? allBytes : head.cellBytes());
        int lock = home.admit(state);
        long address = home.nextAddress(table);
        int slot = home.data.add(table, format.encode(head, lock, 0, 0, keySlot));
        long next = 0;
        for (int i = pieces.size() - 1; i > 0; i--) {
            RowPiece piece = stored(pieces.get(i), state);
            boolean needsKey = key != null && (piece.flags() & RowPiece.FIRST) != 0;
            OpenBlock block = together ? home : spillWithRoom(piece.cellBytes() + (needsKey ? keyCost() : 0));
            int ownKey = needsKey ? keyInSpill(block) : 0;
            byte[] bytes = format.encode(piece, block.admit(state), address, next, ownKey);
            next = RowAddress.of(block.address, block.data.add(table, bytes));
        }
        home.data.replace(table, slot, format.encode(head, lock, 0, next, keySlot));
        if (!state.migrated()) {
            countMember(home);
        }
        return address;
    }

    private RowPiece stored(RowPiece piece, RowState state) {
        return (key == null ? piece : format.inCluster(piece)).with(state.flags());
    }

    /** A migrated row's key is repeated in the block that the row moved to. */
    private int keyInSpill(OpenBlock block) {
        if (spillKeySlot < 0) {
            spillKeySlot = block.data.add(0, format.encodeKey(Objects.requireNonNull(key), 1, block.nextAddress(0)));
        }
        return spillKeySlot;
    }

    /** Leaves a free slot and a deleted copy of the row, or the two bytes that remain of one. */
    private void litter(int table, RowPiece row) {
        OpenBlock block = mainWithRoom(row.cellBytes() + DataBlock.SLOT_BYTES);
        byte[] deleted = format.encode(row.with(RowPiece.DELETED), block.admit(RowState.PLAIN), 0, 0, keySlot);
        block.data.addFreeSlot(table);
        block.data.add(table, key == null && random.nextInt(4) == 0 ? Arrays.copyOf(deleted, 2) : deleted);
    }

    private OpenBlock mainWithRoom(int cellBytes) {
        boolean needsKey = key != null && keySlot < 0;
        if (main != null
                && (!hasRoom(main, cellBytes + reserve + (needsKey ? keyCost() : 0))
                        || (needsKey && main.data.slots(0) == MOST_KEYS))) {
            endBlock();
        }
        if (main == null) {
            main = blocks.open();
            keySlot = -1;
        }
        if (key != null && keySlot < 0) {
            members = 0;
            keySlot = main.data.add(0, format.encodeKey(key, members, main.nextAddress(0)));
        }
        return main;
    }

    private OpenBlock spillWithRoom(int cellBytes) {
        if (spill == null || !hasRoom(spill, cellBytes) || (key != null && spill.data.slots(0) == MOST_KEYS)) {
            if (spill != null) {
                spill.write();
            }
            spill = blocks.open();
            spillKeySlot = -1;
        }
        return spill;
    }

    private static boolean hasRoom(OpenBlock block, int cellBytes) {
        return block.data.free() >= DataBlock.cost(cellBytes + RowFormat.MOST_OVERHEAD) + Itl.BYTES;
    }

    private int keyCost() {
        return key == null ? 0 : DataBlock.cost(format.encodeKey(key, 0, 0).length);
    }

    private void countMember(OpenBlock block) {
        if (key != null) {
            block.data.replace(0, keySlot, format.encodeKey(key, ++members, RowAddress.of(block.address, keySlot)));
        }
    }
}
