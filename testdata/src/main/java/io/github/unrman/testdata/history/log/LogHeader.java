package io.github.unrman.testdata.history.log;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.storage.DatabaseIdentity;
import io.github.unrman.testdata.storage.Moment;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Blocks 0 and 1 of a log, without their checksums and block 1's own header. */
record LogHeader(Dialect dialect, DatabaseIdentity database, ArchivedLog log, Moment first, Moment next) {
    private static final int ONLINE_LOG_BLOCKS = 0x5000;

    /** {@code blocks} counts block 0. */
    Bytes blockZero(int blocks) {
        Bytes block = dialect.field(LogFile.BLOCK_BYTES).u8(1, LogFile.FORMAT).u32(4, 0xFFC00000);
        return block.u32(20, LogFile.BLOCK_BYTES, blocks - 1, 0x7A7B7C7D, 4);
    }

    Bytes blockOne(int blocks) {
        String description = String.format(
                Locale.ROOT,
                "T %04d, S %010d, SCN 0x%016x-0x%016x",
                log.thread(),
                log.sequence(),
                first.scn(),
                next.scn());
        Moment resetlogs = database.resetlogs();
        Bytes block = dialect.field(LogFile.BLOCK_BYTES).u32(20, database.compatible(), (int) database.dbid());
        block.put(28, database.name().getBytes(StandardCharsets.US_ASCII));
        block.u32(36, 1200 + log.sequence(), Math.max(blocks, ONLINE_LOG_BLOCKS), LogFile.BLOCK_BYTES);
        block.u16(48, 1 + log.sequence() % 3).u16(50, 2).u32(52, (int) database.dbid() - 23_808);
        block.put(92, description.getBytes(StandardCharsets.US_ASCII));
        block.u32(156, blocks, resetlogs.stamp())
                .scn(164, resetlogs.scn())
                .u32(172, 2)
                .u16(176, log.thread());
        block.scn(180, first.scn()).u32(188, first.stamp()).scn(192, next.scn()).u32(200, next.stamp());
        block.scn(208, resetlogs.scn()).u32(216, resetlogs.stamp());
        return block.scn(220, first.scn())
                .u32(228, first.stamp())
                .u32(236, 0x10800011)
                .u32(272, -1, -1);
    }
}
