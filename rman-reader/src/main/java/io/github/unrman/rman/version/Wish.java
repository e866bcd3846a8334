package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Which of a database's backups the user wants. */
public record Wish(
        @Nullable String tag, long untilScn, @Nullable LocalDateTime untilTime, boolean salvage) {
    boolean allows(Checkpoint checkpoint) {
        return checkpoint.scn() <= untilScn
                && (untilTime == null || !checkpoint.time().isAfter(untilTime));
    }

    boolean allowsTag(String other) {
        return tag == null || tag.equalsIgnoreCase(other);
    }
}
