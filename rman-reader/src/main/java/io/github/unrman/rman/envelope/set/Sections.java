package io.github.unrman.rman.envelope.set;

import java.util.Map;

/**
 * How SECTION SIZE cut a datafile. Unless its header is in the last section alone, nothing marks that section as the
 * last.
 *
 * @param proven whether the place of its header shows that its pieces are sections
 * @param headerFirst whether its header precedes its blocks, so that nothing marks their end
 * @param pieces the number of the last piece at hand, or the greatest int if the set holds other files too
 * @param starts the first block in each piece
 */
record Sections(boolean proven, boolean headerFirst, int pieces, Map<Integer, Long> starts, long lastBlock) {
    /** Whether an incremental's sections may end before its base's blocks do, which would then be taken as unchanged. */
    boolean mayStopShortOf(Sections base) {
        if (base.proven) {
            // A first section alone looks like any other set, except that it ends before the base's next one begins.
            return proven
                    ? pieces < base.pieces
                    : base.starts.entrySet().stream()
                            .anyMatch(start -> start.getKey() > pieces && start.getValue() > lastBlock);
        }
        // Sections are of one size, which is at most the count of blocks before any one's first.
        return proven
                && starts.entrySet().stream()
                        .anyMatch(start -> start.getKey() > 1
                                && (start.getValue() / (start.getKey() - 1) + 1) * pieces < base.lastBlock);
    }
}
