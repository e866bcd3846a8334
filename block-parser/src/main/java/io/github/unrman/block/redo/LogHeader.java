package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.Scn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Block 1 of an archived log. The log holds the SCNs from its first to just before its next. The offsets are seen in
 * an archived log of Oracle 23ai; OpenLogReplicator names the SCN at which the thread was enabled.
 *
 * @param blocks how many it has, block 0 included
 * @param enabledScn its thread wrote nothing before this
 * @param checksummed whether every block must have a checksum
 */
public record LogHeader(
        long dbid,
        String databaseName,
        int compatible,
        int blockSize,
        boolean bigEndian,
        long blocks,
        long resetlogsId,
        long resetlogsScn,
        int thread,
        long sequence,
        Checkpoint first,
        Checkpoint next,
        long enabledScn,
        boolean checksummed) {
    public static final List<Integer> BLOCK_SIZES = List.of(512, 1024, 4096);

    private static final int COMPATIBLE = 20;
    private static final int DBID = 24;
    private static final int NAME = 28;
    private static final int BLOCKS = 156;
    private static final int RESETLOGS_ID = 160;
    private static final int RESETLOGS_SCN = 164;
    private static final int THREAD = 176;
    private static final int FIRST = 180;
    private static final int NEXT = 192;
    private static final int ENABLED_SCN = 208;
    private static final int FIRST_WITH_CONTAINERS = 0x0C100000;

    /** Whether its incarnation went on after a later one's RESETLOGS, which is then a clone's and no recovery's. */
    public boolean outlives(long laterResetlogsId) {
        return resetlogsId < laterResetlogsId && first.time().isAfter(HeaderTime.of(laterResetlogsId));
    }

    /**
     * Null unless the block proves itself block 1 of a log.
     *
     * @param following the next blocks, which help to tell a log without checksums from a damaged one
     */
    public static @Nullable LogHeader of(Block block, List<Block> following) {
        long sequence = block.u32(LogBlock.SEQUENCE);
        boolean checksummed = Stream.concat(Stream.of(block), following.stream())
                        .filter(LogBlock::lacksChecksum)
                        .count()
                < Math.max(1, Math.min(2, following.size()));
        if (LogBlock.defect(block, 1, sequence, checksummed) != null) {
            return null;
        }
        return new LogHeader(
                block.u32(DBID),
                block.text(NAME, 8),
                block.i32(COMPATIBLE),
                block.size(),
                block.bigEndian(),
                block.u32(BLOCKS),
                block.u32(RESETLOGS_ID),
                Scn.read(block, RESETLOGS_SCN),
                block.u16(THREAD),
                sequence,
                Checkpoint.read(block, FIRST),
                Checkpoint.read(block, NEXT),
                Scn.read(block, ENABLED_SCN),
                checksummed);
    }

    /** Whether a block that is known to be block 1 of a log is of an earlier incarnation of a database. */
    public static boolean isBefore(Block header, long dbid, long resetlogsId) {
        return header.u32(DBID) == dbid && header.u32(RESETLOGS_ID) < resetlogsId;
    }

    /** The name that picks its incarnation, and its time. */
    public String incarnation() {
        return databaseName + "@" + resetlogsScn + " (with a log of " + first.timeText() + ")";
    }

    /** Whether its changes name their container. */
    public boolean hasContainers() {
        return compatible >= FIRST_WITH_CONTAINERS;
    }
}
