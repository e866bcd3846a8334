package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.Uba;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inverse of one change to one block: a header, then for a row change its ITL part, its row part and values. Source: real records of 19c and 23ai; for split records, OpenLogReplicator. */
public record UndoRecord(List<Block> fields) {
    /** Flags of a record that did not fit one block. Its head is written last, and points back to the rest. */
    public static final int SPLIT_HEAD = 0x01;

    public static final int SPLIT_TAIL = 0x02;
    public static final int SPLIT_MIDDLE = 0x100;
    public static final int SPLIT_WITHIN_FIELD = 0x04;

    /** Enough for the largest row piece in the smallest undo blocks. */
    public static final int MAX_PARTS = 64;

    /** In the first field. */
    public static final int FLAGS = 20;

    public static final int OPERATION = 16;

    private static final int FIRST = 0x08;
    private static final int ROW_CHANGE = 0x0B01;

    /**
     * What a transaction's start overwrote in the transaction table.
     *
     * @param previous the first record of the transaction that began before it in the segment
     * @param reuseScnBefore the table's {@link TransactionTable#reuseScn} until then
     * @param slotEnd when the slot's last transaction had finished, which became that SCN
     */
    public record Begin(int slot, Uba previous, long reuseScnBefore, long slotEnd) {}

    /** Null unless it is its transaction's first record. */
    public @Nullable Begin begin() {
        return has(FIRST)
                ? new Begin(transactionSlot(), Uba.read(header(), 28), Scn.read(header(), 36), Scn.read(header(), 44))
                : null;
    }

    public int dataObjectId() {
        return header().i32(4);
    }

    /** In the transaction's first record in a block. */
    public int previousBlock() {
        return header().i32(12);
    }

    public boolean isRowChange() {
        return operation() == ROW_CHANGE;
    }

    public boolean isLeafChange() {
        return operation() == Operation.UNDO_ENTRY;
    }

    /** Whether it undoes a step of an index block's split. */
    public boolean isTreeChange() {
        return operation() == Operation.UNDO_TREE;
    }

    /** What kind of record it is, as layer and code. */
    public int operation() {
        return header().u8(OPERATION) << 8 | header().u8(OPERATION + 1);
    }

    /** Whether it undoes a change to leaf entries, and no split of the record cuts their keys. */
    public boolean hasWholeKeys() {
        return isLeafChange() && !has(SPLIT_MIDDLE | SPLIT_TAIL) && fields.size() > (has(SPLIT_WITHIN_FIELD) ? 4 : 3);
    }

    public LeafUndo leafUndo() {
        Fields.require(fields, 2);
        return new LeafUndo(fields.subList(2, fields.size()));
    }

    public int transactionSlot() {
        return header().u8(18);
    }

    public boolean has(int flags) {
        return (header().u16(FLAGS) & flags) != 0;
    }

    public ItlChange itlChange() {
        return ItlChange.read(Fields.require(fields, 1));
    }

    public RowChange rowChange() {
        return new RowChange(Fields.require(fields, 2), fields.subList(3, fields.size()));
    }

    /** Appends the next part of a split record. The result has that part's header, which leads to the part after it. */
    public UndoRecord joinedWith(UndoRecord next) {
        List<Block> joined = new ArrayList<>(fields);
        List<Block> more = next.fields.subList(1, next.fields.size());
        if (has(SPLIT_WITHIN_FIELD)) {
            Block start = joined.remove(joined.size() - 1);
            Block rest = Fields.require(more, 0);
            byte[] whole =
                    Arrays.copyOfRange(start.data(), start.offset(), start.offset() + start.size() + rest.size());
            System.arraycopy(rest.data(), rest.offset(), whole, start.size(), rest.size());
            joined.add(Block.of(whole, start.bigEndian()));
            more = more.subList(1, more.size());
        }
        joined.addAll(more);
        joined.set(0, next.header());
        return new UndoRecord(joined);
    }

    private Block header() {
        return Fields.require(fields, 0);
    }
}
