package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;

/** What precedes the fields of a change in the log. The SCN and sequence are the block's before the change. */
public record ChangeHeader(int file, int address, long scn, int sequence, int type, int containerId) {
    public static final int PLAIN = 0;
    static final int NEW_BLOCK = 1;
    /** The SCN comes from a cleanout that was not logged, so a copy of the block may never have had it. */
    static final int AFTER_UNLOGGED_CLEANOUT = 2;

    static final int MARKER = 6;

    static ChangeHeader of(Vector vector, long recordScn, int sessionContainer) {
        Block block = vector.block();
        if (block == null) {
            return new ChangeHeader(0, 0, 0, 0, MARKER, sessionContainer);
        }
        int file = block.file().datafile().number();
        int container = block.file().containerId();
        if (vector.newType() != 0) {
            // Oracle names the SCN of the record, or one just before it.
            return new ChangeHeader(file, block.address(), recordScn - block.number() % 2, 1, NEW_BLOCK, container);
        }
        int type = block.cleanedOutUnlogged() ? AFTER_UNLOGGED_CLEANOUT : PLAIN;
        return new ChangeHeader(file, block.address(), block.scn(), block.sequence(), type, container);
    }

    static int size(Dialect dialect) {
        return dialect.modern() ? 32 : 24;
    }

    int sequenceAfter(long recordScn) {
        return scn == recordScn ? sequence + 1 : 1;
    }

    /** The whole change. */
    public byte[] encode(Dialect dialect, Vector vector) {
        byte[] body = FieldList.encode(dialect, vector.fields());
        int length = size(dialect);
        Bytes change = dialect.field(length + body.length).put(length, body);
        change.u8(0, vector.layer())
                .u8(1, vector.code())
                .u16(2, vector.blockClass())
                .u16(4, file);
        change.u16(6, vector.dataObjectId() >>> 16).u16(22, vector.dataObjectId());
        change.u32(8, address).u8(20, sequence).u8(21, type);
        if (dialect.modern()) {
            change.u16(24, containerId);
        }
        return (dialect.markedChangeScn() && scn != 0 ? change.scn(12, scn) : change.plainScn(12, scn)).array();
    }
}
