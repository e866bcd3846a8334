package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.Operation;
import java.util.List;

/**
 * One record, and a cursor over its changes. It is opened on record after record, so that a pass makes no objects. The
 * offsets are seen in an archived log of Oracle 23ai, and the shorter header of a change in oracdc's records of 11.2.
 */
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

    private static final long TWO_LANES = 0x0000_0001_0000_0001L;

    private final int changeHeaderSize;
    private final LogIntegers numbers;
    private Block bytes = Block.of(new byte[0], false);
    private byte[] data = {};
    private int start;
    private int end;
    private long scn;
    private int change;
    private int nextChange;

    // A pass asks these of every change, some of them several times.
    private int operation;
    private int blockClass;
    private int file;
    private int type;

    public RedoRecord(LogHeader log) {
        changeHeaderSize = CHANGE_HEADER_SIZE + (log.hasContainers() ? CONTAINER_FIELDS_SIZE : 0);
        numbers = new LogIntegers(log.bigEndian());
    }

    /** The length that a record here would have. The buffer is as for {@link #open}. */
    public int lengthAt(Block buffer, int at) {
        return numbers.i32(buffer.data(), at);
    }

    /** Moves to a record, before its first change. It must lie within the buffer, which must start its array. */
    public RedoRecord open(Block buffer, int at, int length) {
        // Storing a reference costs more than comparing it.
        if (bytes.data() != buffer.data() || bytes.size() != buffer.size()) {
            bytes = buffer;
            data = buffer.data();
        }
        start = at;
        end = at + length;
        scn = (long) u16(at + SCN_WRAP) << 32 | Integer.toUnsignedLong(numbers.i32(data, at + SCN_BASE));
        return rewind();
    }

    /** Moves back to before the first change. */
    public RedoRecord rewind() {
        int first = start + (startsBatch() ? BATCH_HEADER_SIZE : HEADER_SIZE);
        Expect.that(first <= end, "a record is shorter than its header", end - start);
        nextChange = (data[start + FLAGS] & HAS_CHANGES) == 0 ? end : first;
        return this;
    }

    public long scn() {
        return scn;
    }

    public int subScn() {
        return u16(start + SUB_SCN);
    }

    public boolean startsBatch() {
        return (data[start + FLAGS] & STARTS_BATCH) != 0;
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
        moveTo(nextChange);
        return true;
    }

    private void moveTo(int at) {
        byte[] record = data;
        int list = at + changeHeaderSize;
        int listSize = list + 2 > end ? 0 : numbers.u16(record, list);
        if (listSize < 2 || (listSize & 1) != 0 || list + listSize > end) {
            throw new MalformedBlock("a list of fields has an impossible size (" + listSize + ")");
        }
        long following = list + sizeOfFields(record, list, listSize);
        Expect.that(following <= end, "a change runs past the end of its record", following - start);
        long head = numbers.fourU16(record, at);
        change = at;
        nextChange = (int) following;
        operation = numbers.asBigEndian((char) head);
        blockClass = (char) (head >>> (Byte.SIZE * CLASS));
        file = (char) (head >>> (Byte.SIZE * FILE));
        type = record[at + TYPE];
    }

    public int operation() {
        return operation;
    }

    public int blockClass() {
        return blockClass;
    }

    public boolean isOnUndo() {
        return blockClass() >= FIRST_UNDO_CLASS;
    }

    public boolean isOnUndoHeader() {
        return isOnUndo() && (blockClass() & 1) == 1;
    }

    public int undoSegment() {
        return (blockClass() - FIRST_UNDO_CLASS) / 2;
    }

    /** The absolute number. */
    public int file() {
        return file;
    }

    public int rdba() {
        return numbers.i32(data, change + RDBA);
    }

    public int dataObjectId() {
        return u16(change + OBJECT_HIGH) << 16 | u16(change + OBJECT_LOW);
    }

    /** 0 in a database without containers. */
    public int container() {
        return changeHeaderSize == CHANGE_HEADER_SIZE ? 0 : u16(change + CONTAINER);
    }

    public long versionBefore() {
        return BlockVersion.of(Scn.read(bytes, change + SCN_BEFORE), bytes.u8(change + SEQUENCE_BEFORE));
    }

    public long versionAfter() {
        return BlockVersion.after(versionBefore(), scn);
    }

    /** Whether it makes the block anew, so that what the block held does not matter. */
    public boolean isNew() {
        return type() == TYPE_NEW
                || operation() == Operation.LOAD
                || operation() == Operation.LOAD_SECURE_FILE
                || operation() == Operation.FORMAT_SECURE_FILE;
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
        return (type & ENCRYPTED) != 0;
    }

    /** The undo file from which a rollback makes this record, or -1 if none does. Moves the cursor. */
    public int fileOfUndoApplied() {
        for (rewind(); next(); ) {
            if (Operation.appliesUndo(operation)) {
                return file;
            }
        }
        return -1;
    }

    public List<Block> fields() {
        return Fields.read(bytes, change + changeHeaderSize);
    }

    /** The first field alone, for a pass that reads no other. */
    public Block firstField() {
        return bytes.slice(startOfField(0), u16(change + changeHeaderSize + 2));
    }

    /** A number in a field, which is counted from 0, for a pass that makes no object. */
    public int u8InField(int field, int at) {
        return data[inField(field, at, 1)] & 0xFF;
    }

    public int u16InField(int field, int at) {
        return u16(inField(field, at, 2));
    }

    public long u32InField(int field, int at) {
        return Integer.toUnsignedLong(numbers.i32(data, inField(field, at, 4)));
    }

    private int inField(int field, int at, int length) {
        int first = startOfField(field);
        Expect.that(at + length <= u16(change + changeHeaderSize + 2 + 2 * field), "a field is too short", at);
        return first + at;
    }

    private int startOfField(int field) {
        int list = change + changeHeaderSize;
        int listSize = u16(list);
        Expect.that(listSize > 2 + 2 * field, "a change has too few fields", listSize / 2 - 1);
        int first = list + Fields.padded(listSize);
        for (int before = 0; before < field; before++) {
            first += Fields.padded(u16(list + 2 + 2 * before));
        }
        return first;
    }

    /**
     * The list's first number is its own size, so the padded numbers add up to all that the fields take. They are read
     * four at a time. The first read takes the odd ones, and what it takes of the change's header is shifted out.
     */
    private long sizeOfFields(byte[] record, int list, int listSize) {
        int odd = listSize & (Long.BYTES - 1);
        long sums = paddedInPairs(
                numbers.fourU16(record, list + odd - Long.BYTES) >>> 1 >>> (Long.SIZE - 1 - Byte.SIZE * odd));
        // With < the compiler would prepare for a long loop, which costs more than these few turns.
        for (int at = list + odd; at != list + listSize; at += Long.BYTES) {
            sums += paddedInPairs(numbers.fourU16(record, at));
        }
        return (sums & 0xFFFF_FFFFL) + (sums >>> Integer.SIZE);
    }

    private static long paddedInPairs(long four) {
        long even = (four & (0xFFFF * TWO_LANES)) + 3 * TWO_LANES;
        long odd = ((four >>> Character.SIZE) & (0xFFFF * TWO_LANES)) + 3 * TWO_LANES;
        return (even & ~(3 * TWO_LANES)) + (odd & ~(3 * TWO_LANES));
    }

    private int u16(int at) {
        return numbers.u16(data, at);
    }

    private int type() {
        return type & (ENCRYPTED - 1);
    }
}
