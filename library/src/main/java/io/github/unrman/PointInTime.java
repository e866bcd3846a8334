package io.github.unrman;

import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** A moment in a database's history: an SCN, a second on its server's clock, or with neither the last that the logs reach. */
public record PointInTime(@Nullable Long scn, @Nullable LocalDateTime time) implements Serializable {
    public static final PointInTime LATEST = new PointInTime(null, null);

    /** The highest SCN that a block or log can hold. */
    private static final long MAX_SCN = 1L << 47;

    public PointInTime {
        if (scn != null && (time != null || scn < 1 || scn >= MAX_SCN)) {
            throw Refusal.usage(
                    time != null
                            ? "give an SCN or a time, not both"
                            : scn + " is not an SCN; give one from 1 to " + (MAX_SCN - 1));
        }
    }

    public static PointInTime of(long scn) {
        return new PointInTime(scn, null);
    }

    public static PointInTime of(LocalDateTime time) {
        return new PointInTime(null, time);
    }

    RecoveryTarget target() {
        return new RecoveryTarget(scn, time);
    }
}
