package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.SegmentMap;
import java.io.Serializable;
import java.util.List;

/** The blocks to read for the rows of some segments, and the moment to read them at. */
public final class RowScan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<SegmentMap> maps;
    private final ClaimIndex claims;
    private final Checkpoint moment;
    private final ReadOptions options;

    public RowScan(List<SegmentMap> maps, Checkpoint moment, ReadOptions options) {
        this.maps = List.copyOf(maps);
        this.moment = moment;
        this.options = options;
        claims = new ClaimIndex(maps);
    }

    public List<BlockRange> ranges() {
        return claims.ranges();
    }

    public long bytes() {
        return claims.entries().stream()
                .mapToLong(entry ->
                        entry.claim().count() * entry.claim().file().header().blockSize())
                .sum();
    }

    public List<SegmentMap> maps() {
        return maps;
    }

    ClaimIndex claims() {
        return claims;
    }

    Checkpoint moment() {
        return moment;
    }

    ReadOptions options() {
        return options;
    }

    /** Runs the whole scan on this thread. */
    public ScanTally run(BlockSource blocks, List<RowRequest> requests) {
        RowScanner scanner = new RowScanner(this, blocks, requests);
        for (Split split : blocks.splits(ranges(), Long.MAX_VALUE)) {
            blocks.scan(split, scanner);
        }
        return scanner.finish();
    }
}
