package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.segment.SegmentRef;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A share of a table's rows with a segment of its own. A table that is not partitioned has one, with no name.
 *
 * @param parent the partition that a subpartition is part of
 * @param segment null while its creation is deferred, which means that it has no rows
 * @param overflow where the rows of an index-organized table continue
 * @param lobs by stored position
 * @param obstacle why it cannot be read
 */
public record Partition(
        String name,
        @Nullable String parent,
        @Nullable SegmentRef segment,
        @Nullable SegmentRef overflow,
        Map<Integer, LobStorage> lobs,
        @Nullable Obstacle obstacle)
        implements Serializable {
    /** Its obstacle in words. */
    public @Nullable String refusal() {
        return Obstacle.problemOf(obstacle);
    }

    /** Its obstacle, or else why the file with its header is not at hand, or else null. */
    @Nullable
    String whyUnreadable() {
        if (obstacle != null || segment == null || segment.tablespace().find(segment.headerRdba()) != null) {
            return refusal();
        }
        return segment.tablespace().absence(segment.headerRdba());
    }
}
