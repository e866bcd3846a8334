package io.github.unrman.internal.filter;

import io.github.unrman.internal.query.Condition;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;

/**
 * Tells for each row whether a condition has a wanted truth value. With NOT pushed down to the tests, SQL's UNKNOWN is
 * just a no. A bad value could be anything, so it gives a verdict between no and yes. AND is then the least verdict of
 * its parts, and OR the greatest.
 */
interface RowVerdicts {
    byte NO = 0;
    byte NO_IF_NULL = 1;
    byte YES_IF_NULL = 2;
    byte YES = 3;

    void fill(ColumnBatch batch, byte[] into);

    static RowVerdicts of(Condition condition, boolean wanted, RowTests tests) {
        if (condition instanceof Condition.Not not) {
            return of(not.part(), !wanted, tests);
        }
        if (condition instanceof Condition.Junction junction) {
            return new Combined(
                    junction.all() == wanted,
                    junction.parts().stream()
                            .map(part -> of(part, wanted, tests))
                            .toList());
        }
        RowTest test = tests.of(condition);
        return (batch, into) -> test.fill(batch, wanted, into);
    }

    /** AND or OR. */
    final class Combined implements RowVerdicts {
        private final boolean all;
        private final List<RowVerdicts> parts;
        private byte[] other = {};

        private Combined(boolean all, List<RowVerdicts> parts) {
            this.all = all;
            this.parts = parts;
        }

        @Override
        public void fill(ColumnBatch batch, byte[] into) {
            if (other.length < into.length) {
                other = new byte[into.length];
            }
            parts.get(0).fill(batch, into);
            for (RowVerdicts part : parts.subList(1, parts.size())) {
                part.fill(batch, other);
                for (int row = 0; row < batch.rowCount(); row++) {
                    into[row] = (byte) (all ? Math.min(into[row], other[row]) : Math.max(into[row], other[row]));
                }
            }
        }
    }
}
