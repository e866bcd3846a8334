package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.segment.SegmentMap;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One segment of a scan.
 *
 * @param partition the place of its partition in the table's definition
 * @param continuesIn the part that its rows' other pieces are in: itself, or an index-organized table's overflow
 * @param index how its entries make rows, if it is an index
 */
public record ScanPart(
        SegmentMap map,
        int partition,
        int continuesIn,
        @Nullable RowLayout index) implements Serializable {
    /** The only part of a scan. */
    public static List<ScanPart> only(SegmentMap map) {
        return List.of(new ScanPart(map, 0, 0, null));
    }
}
