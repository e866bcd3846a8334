package io.github.unrman.decoder.transaction;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.Scn;
import io.github.unrman.decoder.segment.Tablespace;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * Where a container's undo segments are.
 *
 * @param segments by their numbers
 * @param absence what to say of a segment that is not listed
 */
public record UndoCatalog(Map<Integer, UndoSegment> segments, String absence) implements Serializable {
    /**
     * One undo segment.
     *
     * @param droppedScn if it has been dropped, an SCN by which all its transactions had finished; else {@link Scn#NONE}
     */
    public record UndoSegment(Tablespace tablespace, int headerRdba, long droppedScn) implements Serializable {}

    /** The lowest checkpoint of the undo files that are at hand. */
    public Optional<Checkpoint> checkpoint() {
        return segments.values().stream()
                .filter(segment -> segment.droppedScn() == Scn.NONE)
                .flatMap(segment -> segment.tablespace().files().stream())
                .map(file -> file.header().checkpoint())
                .min(Comparator.comparingLong(Checkpoint::scn));
    }
}
