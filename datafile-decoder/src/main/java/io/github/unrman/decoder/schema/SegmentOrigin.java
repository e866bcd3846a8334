package io.github.unrman.decoder.schema;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.Scn;
import java.io.Serializable;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What shows that a segment was its table's or partition's at an earlier moment. The segment's header cannot: after a
 * TRUNCATE or MOVE it agrees with the new dictionary rows, and an EXCHANGE leaves it as it was.
 *
 * @param sinceScn a settled dictionary row has named this segment since then; {@link Scn#NONE} if none is settled
 * @param lastChange when DDL last touched it, or null if obj$ may be speaking of another segment
 * @param first whether it has its object's number, as only an object's first segment has
 */
public record SegmentOrigin(long sinceScn, @Nullable LocalDateTime lastChange, boolean first) implements Serializable {
    boolean holdsAt(Checkpoint moment, boolean newerHeader) {
        // TRUNCATE stores the new data object id before it stores the time, but not before it changes the header.
        return sinceScn <= moment.scn()
                || (lastChange != null
                        && DefinitionOrigin.isLongBefore(lastChange, moment)
                        && (!newerHeader || (first && sinceScn != Scn.NONE)));
    }
}
