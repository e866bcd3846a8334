package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Cleanout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.RowChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recovers data blocks from a backup and the bytes of the logs, by Oracle's rule on SCNs and sequences. */
final class Replay {
    private final Dialect dialect;
    private final StoredDatabase backup;
    private final Map<List<Integer>, Block> known = new HashMap<>();
    private final Map<Block, Bytes> recovered = new HashMap<>();

    Replay(History history, Copy copy) {
        dialect = history.server.dialect;
        backup = new StoredDatabase(history, copy);
        for (Tenant tenant : history.server.tenants()) {
            tenant.files.forEach(file -> file.cached()
                    .forEach(block -> known.put(List.of(file.datafile().number(), block.address()), block)));
        }
    }

    Map<Block, Bytes> recovered() {
        return recovered;
    }

    void apply(LogContents.Entry record) {
        for (LogContents.Step change : record.changes()) {
            if (change.header().u16(2) == Target.DATA) {
                apply(change, record.scn(), recovered.computeIfAbsent(known.get(change.block()), backup::read));
            }
        }
    }

    private void apply(LogContents.Step change, long scn, Bytes block) {
        Bytes header = change.header();
        boolean marked = (header.u16(16) & 0x8000) != 0;
        long before = (long) header.u16(marked ? 18 : 16) << 32 | Integer.toUnsignedLong(header.u32(12));
        long blockScn = BlockFormat.scnOf(block.buffer());
        int type = header.u8(21);
        int order = type == 1
                ? (blockScn < scn ? 0 : 1)
                : Long.compare(blockScn * 256 + block.u8(14), before * 256 + header.u8(20));
        if (order > 0) {
            return;
        }
        assertThat(order == 0 || type == 2)
                .as("%s at %d follows the block's last change", change.operation(), scn)
                .isTrue();
        BlockFormat.setScn(block.buffer(), scn);
        block.u8(14, before == scn ? header.u8(20) + 1 : 1);
        Bytes first = dialect.wrap(change.fields().get(0));
        switch (change.operation()) {
            case "4.1" -> Cleanout.apply(first, 0, new Page(block, dialect.rows()));
            case "13.5", "13.21" -> Page.format(block, first.u32(0), first.u32(12), first.u16(6), scn);
            case "4.6" -> new ItlList(block).markCommitted(change.fields().get(1)[0], scn);
            case "13.6" -> {}
            case "19.1" -> block.put(BlockFormat.HEADER_BYTES, first.array());
            default -> new RowChange(dialect, change.fields()).apply(block);
        }
    }
}
