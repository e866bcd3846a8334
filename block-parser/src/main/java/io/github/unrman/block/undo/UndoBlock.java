package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Sector;
import io.github.unrman.block.data.Xid;
import org.jspecify.annotations.Nullable;

/** A block of undo records, which are numbered from 1 and stored from its end backwards. Source: real blocks of 11.2 and 19c. */
public record UndoBlock(Block block) {
    public static final int XID = 20;
    public static final int SEQUENCE = 28;
    public static final int RECORD_COUNT = 30;
    public static final int INDEX = 34;

    public static UndoBlock read(Block block) {
        int type = CacheHeader.type(block);
        Expect.that(type == BlockType.UNDO, "it is not an undo block, by its type", type);
        return new UndoBlock(block);
    }

    /** The transaction that wrote to it last. */
    public Xid writer() {
        return Xid.read(block, XID);
    }

    /** Extents pass from one segment to another with their blocks. A block made from redo names no writer. */
    public boolean isOfSegment(int segment) {
        return writer().undoSegment() == segment && writer().wrap() != 0;
    }

    /** Null unless that record is there, and is the first of its transaction. */
    public UndoRecord.@Nullable Begin begin(int number) {
        try {
            return record(number).begin();
        } catch (MalformedBlock e) {
            return null;
        }
    }

    /** It rises each time that the block is used afresh. */
    public int sequence() {
        return block.u16(SEQUENCE);
    }

    public int recordCount() {
        return block.u8(RECORD_COUNT);
    }

    public Block recordBytes(int number) {
        Expect.that(number >= 1 && number <= recordCount(), "it was copied before it held that record", number);
        int start = CacheHeader.SIZE + block.u16(INDEX + 2 * number);
        int end = CacheHeader.SIZE + block.u16(INDEX + 2 * (number - 1));
        Block record = block.slice(start, end - start);
        for (int at = start - start % Sector.SIZE; at < end && start < end; at += Sector.SIZE) {
            Expect.that(
                    !Sector.isZeroed(block, at) || isWithinAField(record, block.offset() + at),
                    "a sector of an undo record is zeroed",
                    number);
        }
        return record;
    }

    /** Only a value can fill a sector with zeros. The checksum misses the loss of one whose words cancel. */
    private static boolean isWithinAField(Block record, int sector) {
        return Fields.read(record, 0).stream()
                .anyMatch(field -> field.offset() <= sector && sector + Sector.SIZE <= field.offset() + field.size());
    }

    public UndoRecord record(int number) {
        return new UndoRecord(Fields.read(recordBytes(number), 0));
    }
}
