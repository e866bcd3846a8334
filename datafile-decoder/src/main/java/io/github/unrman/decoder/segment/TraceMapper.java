package io.github.unrman.decoder.segment;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.Level1Bitmap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Maps a table segment that has lost its header, from the blocks that carry its id. Stale ones carry it too, so a block
 * is left out if its bitmap calls it unformatted, if its space has been given back, or if it may be of a failed load.
 * A block with no bitmap is read, but in doubt.
 */
final class TraceMapper {
    private final BlockSource blocks;
    private final SegmentRef segment;
    private final ObjectBlocks traces;
    private final BlockSet wanted = new BlockSet();
    private final BlockSet covered = new BlockSet();
    private final BlockSet loads = new BlockSet();
    private final BlockSet unvouched = new BlockSet();
    private final boolean exists;

    /**
     * Prepares to map.
     *
     * @param listed whether the dictionary lists the segment. All the space of one that is gone has been given back
     */
    TraceMapper(BlockSource blocks, SegmentRef segment, ObjectBlocks traces, boolean listed) {
        this.blocks = blocks;
        this.segment = segment;
        this.traces = traces;
        exists = listed || positions(traces.bitmaps()).anyMatch(at -> !Allocation.isFree(blocks, at.file, at.block));
    }

    private record Position(Datafile file, long block) {}

    SegmentMap map(String cause) {
        positions(traces.bitmaps()).filter(this::isOwned).forEach(this::readBitmap);
        positions(traces.tableBlocks())
                .filter(at -> !covered.contains(at.file.number(), at.block) && isOwned(at))
                .forEach(at -> (traces.unprovenLoads().contains(at.file.number(), at.block) ? loads : unvouched)
                        .add(at.file.number(), at.block));
        List<String> losses =
                new ArrayList<>(List.of(cause + ", so blocks of it that are lost too cannot all be listed"));
        if (!loads.isEmpty()) {
            losses.add("blocks that may be of a load that never committed are left out: " + loads);
        }
        if (!unvouched.isEmpty()) {
            losses.add("no bitmap shows that these blocks are current, so their rows are marked as in doubt: "
                    + unvouched);
        }
        wanted.addAll(unvouched);
        return new SegmentMap(segment, ClaimedRange.on(wanted, segment.tablespace()), 0, unvouched, losses);
    }

    private boolean isOwned(Position at) {
        return !exists || !Allocation.isFree(blocks, at.file, at.block);
    }

    private void readBitmap(Position at) {
        try {
            new Level1Bitmap(Objects.requireNonNull(blocks.read(at.file, at.block))).forEachBlock((rdba, formatted) -> {
                Datafile file = segment.tablespace().find(rdba);
                if (file != null) {
                    covered.add(file.number(), file.header().blockNumber(rdba));
                    if (formatted) {
                        wanted.add(file.number(), file.header().blockNumber(rdba));
                    }
                }
            });
        } catch (MalformedBlock e) {
            // Its blocks are then judged as those with no bitmap are.
        }
    }

    private Stream<Position> positions(BlockSet set) {
        return ClaimedRange.on(set, segment.tablespace()).stream()
                .flatMap(claim -> LongStream.range(claim.first(), claim.range().end())
                        .mapToObj(block -> new Position(claim.file(), block)));
    }
}
