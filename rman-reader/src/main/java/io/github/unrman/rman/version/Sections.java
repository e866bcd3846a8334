package io.github.unrman.rman.version;

import java.util.Map;

/**
 * How a version was cut by SECTION SIZE. If its header is not in the last section alone, nothing marks the last one.
 *
 * @param pieces the number of the last piece at hand, or the greatest int if the version is known to end before that
 * @param starts the first block in each piece, if the header showed that they are sections
 */
record Sections(int pieces, Map<Integer, Long> starts, long lastBlock) {
    /** Whether an incremental's sections may end before its base's blocks do, which would then be taken as unchanged. */
    boolean mayStopShortOf(Sections base) {
        if (starts.isEmpty() && (pieces > 1 || base.starts.isEmpty())) {
            return false;
        }
        for (Map.Entry<Integer, Long> start : starts.entrySet()) {
            // Sections are of one size, which is at most the count of blocks before any one's first.
            if (start.getKey() > 1 && (start.getValue() / (start.getKey() - 1) + 1) * pieces < base.lastBlock) {
                return true;
            }
        }
        for (Map.Entry<Integer, Long> start : base.starts.entrySet()) {
            if (start.getKey() > pieces && start.getValue() > lastBlock) {
                return true;
            }
        }
        return false;
    }
}
