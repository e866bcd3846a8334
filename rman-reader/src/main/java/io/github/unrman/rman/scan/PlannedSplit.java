package io.github.unrman.rman.scan;

import io.github.unrman.block.source.Split;
import java.io.Serializable;
import java.util.List;

/**
 * A share of a scan.
 *
 * @param damaged wanted blocks that the index already knows to be damaged; their claims name no part
 */
record PlannedSplit(long bytes, List<Span> spans, List<Claim> damaged) implements Split {
    /** The claimed blocks that lie between two slots of one piece. All spans of a piece share one list of claims. */
    record Span(List<Claim> claims, long firstSlot, long lastSlot) implements Serializable {}
}
