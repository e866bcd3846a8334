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
    /** Whatever came before, a lane has taken the third of three blocks that count up. */
    private static final int LEADING = 3;

    private final List<Series> done = new ArrayList<>();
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
            done.add(Series.of(block));
        } else if (alike > LEADING + 1) {
            oldestScn = middle == null ? previous.scn() : Math.min(oldestScn, previous.scn());
            newestScn = middle == null ? previous.scn() : Math.max(newestScn, previous.scn());
            middle = middle == null ? previous : middle;
        }
        previous = block;
    }

    List<Series> finish() {
        endRow();
        return done;
    }

    private void endRow() {
        if (middle != null) {
            done.add(new Series(middle, alike - LEADING - 1, oldestScn, newestScn));
        }
        if (alike > LEADING) {
            done.add(Series.of(previous));
        }
        middle = null;
        alike = 0;
    }
}
