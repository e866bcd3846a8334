package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.Xid;
import java.util.List;

/** An undo block: records from the end down, numbered from 1. */
public record UndoBlock(Bytes block) {
    static final int TYPE = 0x02;

    private static final int BASE = BlockFormat.HEADER_BYTES;
    private static final int SEQUENCE = 28;
    private static final int COUNT = 30;
    private static final int ROLLBACK_START = 31;
    private static final int INDEX = 34;
    private static final int MOST_RECORDS = 255;

    /** The most that one record can take. */
    public static int capacity(int blockSize) {
        return blockSize - BlockFormat.TAIL_BYTES - INDEX - 4;
    }

    public int sequence() {
        return block.u16(SEQUENCE);
    }

    public int count() {
        return block.u8(COUNT);
    }

    public List<byte[]> fields(int record) {
        return FieldList.decode(block, start(record));
    }

    /** The latest record of the block's latest transaction that is still to be undone. */
    int rollbackStart() {
        return block.u8(ROLLBACK_START);
    }

    int room() {
        return count() == MOST_RECORDS ? 0 : Math.max(0, start(count()) - INDEX - 2 * (count() + 2));
    }

    /** The records of its former life stay in the free space. */
    void format(int sequence) {
        block.zero(BASE, INDEX).u16(SEQUENCE, sequence).u16(INDEX, block.length() - BlockFormat.TAIL_BYTES - BASE);
    }

    void add(Xid xid, byte[] record) {
        int number = count() + 1;
        int start = start(count()) - record.length;
        block.put(start, record).u16(INDEX + 2 * number, start - BASE);
        block.xid(BASE, xid).u8(COUNT, number).u8(ROLLBACK_START, number);
    }

    void markApplied(int record) {
        int header = start(record) + FieldList.padded(block.u16(start(record)));
        block.u16(header + UndoRecord.FLAGS, block.u16(header + UndoRecord.FLAGS) | UndoRecord.APPLIED);
        block.u8(ROLLBACK_START, block.u8(header + UndoRecord.PREVIOUS_RECORD));
    }

    private int start(int record) {
        return BASE + block.u16(INDEX + 2 * record);
    }
}
