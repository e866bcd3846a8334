package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.undo.Fields;
import java.util.List;

/** One record, and a cursor over its changes. It is opened on record after record, so that a pass makes no objects. */
public final class RedoRecord {
    public static final int HEADER_SIZE = 24;
    public static final int DATA_CLASS = 1;

    private static final int FLAGS = 4;
    private static final int SCN_WRAP = 6;
    private static final int SCN_BASE = 8;
    private static final int SUB_SCN = 12;
    private static final int BATCH_TIME = 64;
    private static final int BATCH_HEADER_SIZE = 68;
    private static final int HAS_CHANGES = 0x01;
    private static final int STARTS_BATCH = 0x04;

    private static final int CLASS = 2;
    private static final int FILE = 4;
    private static final int OBJECT_HIGH = 6;
    private static final int RDBA = 8;
    private static final int SCN_BEFORE = 12;
    private static final int SEQUENCE_BEFORE = 20;
    private static final int TYPE = 21;
    private static final int OBJECT_LOW = 22;
    private static final int CONTAINER = 24;
    private static final int CHANGE_HEADER_SIZE = 24;
    private static final int CONTAINER_FIELDS_SIZE = 8;

    private static final int TYPE_NEW = 1;
    private static final int TYPE_AFTER_COMMIT = 2;
    private static final int TYPE_MARKER = 6;
    private static final int ENCRYPTED = 0x80;
    private static final int FIRST_UNDO_CLASS = 15;

    private final int changeHeaderSize;
    private Block bytes = Block.of(new byte[0], false);
    private int start;
    private int end;
    private long scn;
    private int change;
    private int nextChange;

    public RedoRecord(LogHeader log) {
        changeHeaderSize = CHANGE_HEADER_SIZE + (log.hasContainers() ? CONTAINER_FIELDS_SIZE : 0);
    }

    /** Moves to the record that starts here, before its first change. */
    public RedoRecord open(Block buffer, int at) {
        bytes = buffer;
        start = at;
        end = at + buffer.i32(at);
        scn = (long) buffer.u16(at + SCN_WRAP) << 32 | buffer.u32(at + SCN_BASE);
        return rewind();
    }

    /** Moves back to before the first change. */
    public RedoRecord rewind() {
        int first = start + (startsBatch() ? BATCH_HEADER_SIZE : HEADER_SIZE);
        MalformedBlock.require(first <= end, "a record is shorter than its header", end - start);
        nextChange = (bytes.u8(start + FLAGS) & HAS_CHANGES) == 0 ? end : first;
        return this;
    }

    public long scn() {
        return scn;
    }

    public int subScn() {
        return bytes.u16(start + SUB_SCN);
    }

    public boolean startsBatch() {
        return (bytes.u8(start + FLAGS) & STARTS_BATCH) != 0;
    }

    /** Of a record that starts a write batch: when that was written, as {@link HeaderTime} reads it. */
    public long batchTime() {
        return bytes.u32(start + BATCH_TIME);
    }

    /** Moves to the next change, if there is one. */
    public boolean next() {
        if (nextChange == end) {
            return false;
        }
        change = nextChange;
        nextChange = change + changeHeaderSize + Fields.size(bytes, change + changeHeaderSize);
        MalformedBlock.require(nextChange <= end, "a change runs past the end of its record", nextChange - start);
        return true;
    }

    public int operation() {
        return bytes.u8(change) << 8 | bytes.u8(change + 1);
    }

    public int blockClass() {
        return bytes.u16(change + CLASS);
    }

    public boolean isOnUndo() {
        return blockClass() >= FIRST_UNDO_CLASS;
    }

    public boolean isOnUndoHeader() {
        return isOnUndo() && blockClass() % 2 == 1;
    }

    public int undoSegment() {
        return (blockClass() - FIRST_UNDO_CLASS) / 2;
    }

    /** The absolute number. */
    public int file() {
        return bytes.u16(change + FILE);
    }

    public int rdba() {
        return bytes.i32(change + RDBA);
    }

    public int dataObjectId() {
        return bytes.u16(change + OBJECT_HIGH) << 16 | bytes.u16(change + OBJECT_LOW);
    }

    /** 0 in a database without containers. */
    public int container() {
        return changeHeaderSize == CHANGE_HEADER_SIZE ? 0 : bytes.u16(change + CONTAINER);
    }

    public long versionBefore() {
        return BlockVersion.of(Scn.read(bytes, change + SCN_BEFORE), bytes.u8(change + SEQUENCE_BEFORE));
    }

    public long versionAfter() {
        return BlockVersion.after(versionBefore(), scn);
    }

    /** Whether it makes the block anew, so that what the block held does not matter. */
    public boolean isNew() {
        return type() == TYPE_NEW || operation() == Operation.LOAD;
    }

    /** Whether a commit gave the block the version before, and wrote no redo for that. */
    public boolean followsCommit() {
        return type() == TYPE_AFTER_COMMIT;
    }

    /** Whether it changes no block. */
    public boolean isMarker() {
        return type() == TYPE_MARKER || operation() == Operation.BACKUP_IMAGE;
    }

    public boolean isEncrypted() {
        return (bytes.u8(change + TYPE) & ENCRYPTED) != 0;
    }

    public List<Block> fields() {
        return Fields.read(bytes, change + changeHeaderSize).list();
    }

    /** The first field alone, for a pass that reads no other. */
    public Block firstField() {
        return Fields.first(bytes, change + changeHeaderSize);
    }

    private int type() {
        return bytes.u8(change + TYPE) & ~ENCRYPTED;
    }
}
