package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Uba;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * An undo record as it is stored, or one part of a split one. The parts are written last fields first, so the head,
 * which the ITL entry names, leads to the others as any record leads to the one before it.
 */
public record UndoRecord(Uba address, Bytes header, List<byte[]> body) {
    public static final int HEAD = 0x01;
    public static final int TAIL = 0x02;
    /** The last field goes on as the first one of the next part. */
    public static final int CUT = 0x04;

    public static final int BEGIN = 0x08;
    public static final int APPLIED = 0x10;
    public static final int MIDDLE = 0x100;

    static final int HEADER_BYTES = 24;
    static final int BEGIN_HEADER_BYTES = 76;
    static final int PREVIOUS_BLOCK = 12;
    static final int PREVIOUS_RECORD = 19;
    static final int FLAGS = 20;

    /** {@code blocks} gives the undo tablespace's blocks by address. */
    public static UndoRecord read(IntFunction<Bytes> blocks, Uba address) {
        UndoBlock block = new UndoBlock(blocks.apply(address.block()));
        if (block.sequence() != address.sequence() || block.count() < address.record()) {
            throw new IllegalStateException("undo record " + address + " is gone");
        }
        List<byte[]> fields = block.fields(address.record());
        return new UndoRecord(
                address, new Bytes(block.block().format(), fields.get(0)), fields.subList(1, fields.size()));
    }

    public boolean is(int flags) {
        return (header.u16(FLAGS) & flags) != 0;
    }

    /** The fields after the header, with those of the other parts. */
    public List<byte[]> wholeBody(IntFunction<Bytes> blocks) {
        List<byte[]> fields = new ArrayList<>(body);
        if (is(HEAD | MIDDLE)) {
            List<byte[]> rest = read(blocks, previous(blocks)).wholeBody(blocks);
            if (is(CUT)) {
                byte[] front = fields.remove(fields.size() - 1);
                rest.set(
                        0,
                        ByteBuffer.allocate(front.length + rest.get(0).length)
                                .put(front)
                                .put(rest.get(0))
                                .array());
            }
            fields.addAll(rest);
        }
        return fields;
    }

    /** The transaction's record before this one, or {@link Uba#NONE}. */
    Uba previous(IntFunction<Bytes> blocks) {
        if (header.u8(PREVIOUS_RECORD) != 0) {
            return new Uba(address.block(), address.sequence(), header.u8(PREVIOUS_RECORD));
        }
        int earlier = header.u32(PREVIOUS_BLOCK);
        if (earlier == 0) {
            return Uba.NONE;
        }
        UndoBlock block = new UndoBlock(blocks.apply(earlier));
        return new Uba(earlier, block.sequence(), block.rollbackStart());
    }
}
