package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.StoredBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers consecutive slots into few series. A lane may turn a block down for its place among its neighbours, so those
 * at the ends of a row of like blocks stay single, and the long series between them is always taken whole.
 */
final class SeriesList {
    /** A lane may reject the first two blocks of a row as out of order, but never the third. */
    private static final int LEADING = 3;

    private final List<BlockSeries> done = new ArrayList<>();
    private StoredBlock previous = StoredBlock.LOST;
    private int alike;
    private @Nullable StoredBlock middle;
    private long oldestScn;
    private long newestScn;

    void add(StoredBlock block) {
        if (!block.continues(previous)) {
            endRow();
        }
        if (++alike <= LEADING) {
            done.add(BlockSeries.of(block));
        } else if (alike > LEADING + 1) {
            oldestScn = middle == null ? previous.scn() : Math.min(oldestScn, previous.scn());
            newestScn = middle == null ? previous.scn() : Math.max(newestScn, previous.scn());
            middle = middle == null ? previous : middle;
        }
        previous = block;
    }

    List<BlockSeries> finish() {
        endRow();
        return done;
    }

    private void endRow() {
        if (middle != null) {
            done.add(new BlockSeries(middle, alike - LEADING - 1, oldestScn, newestScn));
        }
        if (alike > LEADING) {
            done.add(BlockSeries.of(previous));
        }
        middle = null;
        alike = 0;
    }
}
