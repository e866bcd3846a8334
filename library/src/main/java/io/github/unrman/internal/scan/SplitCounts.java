package io.github.unrman.internal.scan;

import io.github.unrman.decoder.scan.ScanCounts;
import org.jspecify.annotations.Nullable;

/**
 * What reading one split gave, for the checks that need all splits.
 *
 * @param badValues by column, or empty if there were none
 * @param blocks null unless the rows were read from blocks
 * @param stopped whether it was left before its end
 */
public record SplitCounts(
        long rows,
        long rowsInDoubt,
        long[] badValues,
        @Nullable ScanCounts blocks,
        boolean stopped) {
    SplitCounts of(ScanCounts read, boolean early) {
        return new SplitCounts(rows, rowsInDoubt, badValues, read, early);
    }
}
