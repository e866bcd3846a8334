package io.github.unrman.decoder.survey;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.segment.SegmentRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A segment, as far as its own blocks describe it.
 *
 * @param file the absolute number of the datafile with its header, or with its first block if it has none
 * @param blocks the blocks that it owns, or that were found of it
 * @param rows the rows of a table as stored, committed or not
 * @param columns guessed from all its values, those of deleted rows included
 * @param live false if its space has been given back, as after a purge or a truncation
 * @param remark what keeps a plain export from reading it
 */
public record SegmentSummary(
        long objectId,
        Kind kind,
        int file,
        String tablespace,
        long blocks,

        long rows,
        List<DeclaredColumn> columns,
        boolean live,
        @Nullable String remark,
        SegmentRef segment) {
    /** What a segment holds. */
    public enum Kind {
        TABLE,
        INDEX,
        LOB,
        /** It stands for all the segments that encryption hides in one datafile. */
        ENCRYPTED
    }
}
