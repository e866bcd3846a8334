package io.github.unrman.decoder.scan;

import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.SettledBlock;

/** Takes rows out of a scan's blocks before they are walked. */
@FunctionalInterface
public interface SlotFilter {
    SettledBlock apply(Datafile file, long number, SettledBlock block);
}
