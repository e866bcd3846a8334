package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.Envelope;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where everything in one piece is. It is built from that piece alone, and holds no row data.
 *
 * <p>A slot is the place of a block in the piece, counted as if nothing were compressed. A lane is the blocks of one
 * file, which RMAN interleaves with those of others. A block's computed checksum is the XOR of its words, which is 0
 * where its stored checksum holds.
 *
 * @param slots the count of blocks, those that compressed data expands to included
 * @param otherBlocks the count of valid blocks that belong to no datafile, log or directory
 * @param flaw why the piece cannot be read to its end, or null
 */
public record PieceIndex(
        Envelope envelope,
        long slots,
        List<Lane> lanes,
        List<StoredFileHeader> fileHeaders,
        List<DamagedSlots> damage,
        List<LogRun> logs,
        List<RestartPoint> stretches,
        long otherBlocks,
        @Nullable String flaw)
        implements Serializable {
    public static final String EXPANDS_WITHOUT_END = "it expands on and on without giving new blocks";

    private static final int WIDEST_WINDOW_BITS = 16;

    /** The same index in about this many runs and restart points, by way of larger windows. */
    public PieceIndex within(long entries) {
        List<Lane> coarse = lanes;
        for (int bits = 1; runCount(coarse) > entries && bits <= WIDEST_WINDOW_BITS; bits++) {
            List<Lane> finer = coarse;
            coarse = new ArrayList<>();
            for (Lane lane : finer) {
                coarse.add(new Lane(
                        lane.tag(),
                        lane.computedChecksum(),
                        lane.blocks(),
                        lane.runs().coarsened(bits),
                        lane.facts()));
            }
        }
        List<RestartPoint> fewer = stretches;
        if (stretches.size() > entries) {
            fewer = new ArrayList<>();
            for (RestartPoint stretch : stretches) {
                append(fewer, stretch, slots * envelope.format().size() / entries);
            }
        }
        return new PieceIndex(envelope, slots, coarse, fileHeaders, damage, logs, fewer, otherBlocks, flaw);
    }

    /** Whether any of it failed. A block whose tag or checksum is wrong may show only as a lane of its own. */
    public boolean showsDamage() {
        for (Lane lane : lanes) {
            if (lane.count() == 1
                    && fileHeaders.stream()
                            .noneMatch(header -> header.tag() == lane.tag()
                                    && header.computedChecksum() == lane.computedChecksum())) {
                return true;
            }
        }
        return flaw != null || !damage.isEmpty();
    }

    /** The last slot that holds a block of a datafile or log, or -1. */
    public long lastUsedSlot() {
        long last = fileHeaders.isEmpty()
                ? -1
                : fileHeaders.get(fileHeaders.size() - 1).slot();
        for (Lane lane : lanes) {
            last = lane.facts().familiar() ? Math.max(last, lane.lastSlot()) : last;
        }
        for (LogRun run : logs) {
            last = Math.max(last, run.firstSlot() + run.count() - 1);
        }
        return last;
    }

    /**
     * The slots from which a stream may follow the plain blocks: after the last of them, or where the last lane
     * starts, since carriers can pass for one. So can a trailer, and the stream then follows the lanes before that.
     */
    public List<Long> endsOfPlainBlocks() {
        long end = lastUsedSlot() + 1;
        List<Long> ends = new ArrayList<>();
        long sureEnd = fileHeaders.isEmpty()
                ? 0
                : fileHeaders.get(fileHeaders.size() - 1).slot() + 1;
        for (Lane lane : lanes) {
            boolean mayBeOfEnvelope = lane.facts().relativeFile() == 0
                    && lane.facts().oldestScn() == lane.facts().newestScn();
            if (mayBeOfEnvelope && lane.lastSlot() + 1 == end) {
                ends.add(lane.firstSlot());
            } else if (lane.facts().familiar()) {
                sureEnd = Math.max(sureEnd, lane.lastSlot() + 1);
            }
        }
        if (!ends.isEmpty() && sureEnd < ends.get(0)) {
            ends.add(sureEnd);
        }
        if (!logs.isEmpty()) {
            // A trailer may pass for a lane too, and lies beyond the stream.
            LogRun last = logs.get(logs.size() - 1);
            end = last.firstSlot() + last.count();
            ends.clear();
        }
        if (ends.isEmpty() && end < slots) {
            ends.add(end);
        }
        return ends;
    }

    /** The last slot of a lane that names its file, as carriers that look like a datafile's blocks never do; or -1. */
    public long lastNamedSlot() {
        return lanes.stream()
                .filter(lane -> lane.facts().relativeFile() != 0)
                .mapToLong(Lane::lastSlot)
                .max()
                .orElse(-1);
    }

    /** The count of blocks that are surely of datafiles and logs. */
    public long blockCount() {
        return fileHeaders.size()
                + lanes.stream()
                        .filter(lane -> lane.facts().relativeFile() != 0 || envelope.framing() != null)
                        .mapToLong(Lane::count)
                        .sum()
                + logs.stream().mapToLong(LogRun::count).sum();
    }

    /** Adds a stretch, or lets the last one run on into it if that is still shorter than a count of bytes. */
    static void append(List<RestartPoint> stretches, RestartPoint next, long spacing) {
        RestartPoint last = stretches.isEmpty() ? null : stretches.get(stretches.size() - 1);
        if (last != null && last.end() == next.start() && last.end() - last.start() < spacing) {
            stretches.set(stretches.size() - 1, new RestartPoint(last.unit(), last.start(), next.end()));
        } else {
            stretches.add(next);
        }
    }

    public PieceIndex withFlaw(@Nullable String reason) {
        return new PieceIndex(envelope, slots, lanes, fileHeaders, damage, logs, stretches, otherBlocks, reason);
    }

    private static long runCount(List<Lane> lanes) {
        long count = 0;
        for (Lane lane : lanes) {
            count += lane.runs().size();
        }
        return count;
    }
}
