package io.github.unrman.rman.scan;

import io.github.unrman.block.source.Split;
import java.io.Serializable;
import java.util.List;

/**
 * A share of a scan.
 *
 * @param damaged wanted blocks that the index already knows to be damaged; they name no lane
 */
record PlannedSplit(long bytes, List<Span> spans, List<WantedBlocks> damaged) implements Split {
    /** The wanted blocks that lie between two slots of one piece. All spans of a piece share one list of them. */
    record Span(List<WantedBlocks> requests, long firstSlot, long lastSlot) implements Serializable {}
}
