package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Which of a database's backups the user wants. */
public record RestoreCriteria(
        @Nullable String tag,
        long untilScn,
        @Nullable LocalDateTime untilTime,
        @Nullable Long resetlogsScn,
        boolean salvage,
        boolean finished) {
    boolean allows(FileHeader file) {
        Checkpoint checkpoint = file.checkpoint();
        long fuzzy = finished && file.fuzzyScn() != Scn.NONE ? file.fuzzyScn() : 0;
        return Math.max(checkpoint.scn(), fuzzy) <= untilScn
                && (untilTime == null || !checkpoint.time().isAfter(untilTime));
    }

    boolean allowsIncarnation(FileHeader file) {
        return resetlogsScn == null || resetlogsScn == file.resetlogsScn();
    }

    public boolean allowsTag(String other) {
        return tag == null || tag.equalsIgnoreCase(other);
    }
}
