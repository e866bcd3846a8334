package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import java.io.Serializable;
import java.util.List;

/**
 * The outcome of a scan that was not refused.
 *
 * @param checkpoint the moment that the rows are of
 * @param exact whether they were shown to be the committed rows of that moment
 * @param rowsInDoubt rows given although they could not be shown to be so
 * @param undecidedPieces row pieces, deleted ones included, locked by a transaction whose outcome is unknown
 * @param newerBlocks blocks that may have changed after that moment
 * @param losses what was left out, each in a sentence; if there are any, the result is partial
 * @param lostBlocks the blocks among the losses
 */
public record ScanReport(
        long rows,
        Checkpoint checkpoint,
        boolean exact,
        long rowsInDoubt,
        long undecidedPieces,
        long newerBlocks,
        List<String> losses,
        List<BlockRange> lostBlocks)
        implements Serializable {}
