package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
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

    /** What a backup must meet, each as it would follow "no backup". */
    public List<String> limits() {
        return Stream.of(
                        tag == null ? "" : "has the tag " + tag,
                        untilScn == Scn.NONE ? "" : "is as old as SCN " + untilScn,
                        untilTime == null
                                ? ""
                                : "is as old as " + untilTime.toString().replace('T', ' '),
                        resetlogsScn == null ? "" : "is of the incarnation with the RESETLOGS SCN " + resetlogsScn)
                .filter(limit -> !limit.isEmpty())
                .toList();
    }

    boolean allowsIncarnation(FileHeader file) {
        return resetlogsScn == null || resetlogsScn == file.resetlogsScn();
    }

    public boolean allowsTag(String other) {
        return tag == null || tag.equalsIgnoreCase(other);
    }
}
