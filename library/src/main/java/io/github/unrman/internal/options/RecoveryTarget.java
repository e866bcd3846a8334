package io.github.unrman.internal.options;

import io.github.unrman.block.Checkpoint;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** An SCN, a second on the server's clock, or with neither the last moment that the logs reach. */
public record RecoveryTarget(@Nullable Long scn, @Nullable LocalDateTime time) {
    public static final RecoveryTarget LATEST = new RecoveryTarget(null, null);

    public static RecoveryTarget of(long scn) {
        return new RecoveryTarget(scn, null);
    }

    public boolean isBefore(Checkpoint other) {
        return scn != null ? scn < other.scn() : time != null && time.isBefore(other.time());
    }
}
