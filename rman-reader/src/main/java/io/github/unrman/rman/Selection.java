package io.github.unrman.rman;

import java.io.Serializable;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Which backup to read. Each datafile is read at its newest checkpoint that the limits allow.
 *
 * @param tag the backup's tag, in any letter case; its parents may have any tag
 * @param untilTime in the server's local time
 * @param salvage whether to read what is intact of backups that are not whole
 * @param finished whether {@code untilScn} also limits the changes made while a file was copied, as recovery needs
 */
public record Selection(
        @Nullable Long dbid,
        @Nullable String tag,
        @Nullable Long untilScn,
        @Nullable LocalDateTime untilTime,
        boolean salvage,
        boolean finished)
        implements Serializable {
    public static final Selection NEWEST = new Selection(null, null, null, null, false);

    public Selection(
            @Nullable Long dbid,
            @Nullable String tag,
            @Nullable Long untilScn,
            @Nullable LocalDateTime untilTime,
            boolean salvage) {
        this(dbid, tag, untilScn, untilTime, salvage, false);
    }
}
