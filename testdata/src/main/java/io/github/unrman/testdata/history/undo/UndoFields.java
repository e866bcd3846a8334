package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of the changes to undo segments (layer 5), and of the markers that go with them. */
public record UndoFields(Dialect dialect, Xid xid) {
    static final int ROLLED_BACK = 0x04;
    private static final int POOLED = 0x02;
    private static final int USER = 0x88;

    /** The first field of an undo record. {@code before} is the transaction's record before it. */
    public Bytes recordHeader(Subject subject, Uba address, Uba before, int flags) {
        boolean begins = (flags & UndoRecord.BEGIN) != 0;
        boolean sameBlock = before.block() == address.block();
        Bytes header = dialect.field(begins ? UndoRecord.BEGIN_HEADER_BYTES : UndoRecord.HEADER_BYTES);
        header.u32(0, subject.objectId(), subject.dataObjectId(), subject.tablespace(), sameBlock ? 0 : before.block());
        header.u8(16, subject.layer()).u8(17, subject.code()).u8(18, xid.slot());
        header.u8(UndoRecord.PREVIOUS_RECORD, sameBlock ? before.record() : 0).u16(UndoRecord.FLAGS, flags);
        return begins ? header.u16(UndoRecord.FLAGS, flags | 0x0C00).u16(22, 1).u32(72, USER) : header;
    }

    /** 5.1: where the record goes, then its fields. */
    public byte[][] addition(Uba address, List<byte[]> record, int room, boolean begins) {
        Bytes place = dialect.field(20).u16(0, FieldList.size(record)).u16(2, room);
        place.u16(4, address.record() == 1 ? 0x0A : begins ? 0x12 : 0x22).xid(8, xid);
        place.u16(16, address.sequence()).u8(18, address.record());
        return Stream.concat(Stream.of(place.array()), record.stream()).toArray(byte[][]::new);
    }

    /** 5.2: the transaction begins, or else moves to another block, and then has no wrap here. */
    public byte[][] entry(Uba address, int size, boolean begins, int containerUid) {
        Bytes field = dialect.field(32)
                .u16(0, xid.slot())
                .u32(4, begins ? xid.wrap() : 0)
                .uba(8, address);
        field.u16(16, (begins ? 0x0440 : 0) | (address.record() == 1 ? 0x0A : 0x12))
                .u16(18, size);
        return begins && dialect.modern()
                ? new byte[][] {field.array(), dialect.words(containerUid)}
                : new byte[][] {field.array()};
    }

    /** 5.4. {@code poolEntry} names the block that it leaves for the next transaction. */
    public byte[][] ending(int flags, byte @Nullable [] poolEntry, int unixTime) {
        Bytes field = dialect.field(20).u16(0, xid.slot()).u32(4, xid.wrap()).u8(12, TransactionTable.FINISHED);
        byte[] end = field.u8(16, flags | (poolEntry == null ? 0 : POOLED)).array();
        byte[] time = dialect.words(unixTime);
        return poolEntry == null ? new byte[][] {end, time} : new byte[][] {end, poolEntry, time};
    }

    /** 5.20, which follows a transaction's first change. */
    Vector session() {
        byte[] none = {};
        byte[] ids = dialect.field(8).u16(2, 0xCC81).u32(4, 56).array();
        byte[] user = "APP".getBytes(StandardCharsets.US_ASCII);
        return Vector.marker(5, 20, ids, none, new byte[6], dialect.words(0x17000000), new byte[8], none, none, user);
    }

    /** 24.4, which follows a commit where supplemental logging is on. */
    Vector commitMarker(long startScn) {
        byte[] id = dialect.field(16)
                .u32(0, 9000)
                .xid(4, xid)
                .u16(12, 0xFF)
                .u16(14, 14)
                .array();
        return Vector.marker(
                24,
                4,
                id,
                new byte[] {1, 10, 9, 0},
                new byte[6],
                dialect.field(8).plainScn(0, startScn).array());
    }
}
