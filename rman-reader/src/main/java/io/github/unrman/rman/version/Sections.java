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
        if (starts.isEmpty()) {
            // A first section alone looks like any other set, except that it ends before the base's second begins.
            return pieces == 1
                    && base.starts.entrySet().stream()
                            .anyMatch(start -> start.getKey() > 1 && start.getValue() > lastBlock);
        }
        if (!base.starts.isEmpty()) {
            return pieces < base.pieces;
        }
        // Sections are of one size, which is at most the count of blocks before any one's first.
        return starts.entrySet().stream()
                .anyMatch(start ->
                        start.getKey() > 1 && (start.getValue() / (start.getKey() - 1) + 1) * pieces < base.lastBlock);
    }
}
