package io.github.unrman.model;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the backups and archived logs tell of the table of one name. Both lists have the oldest first. Times are the
 * server's local time.
 *
 * @param losses what could not be read, in words; if there are any, the lists may lack something
 */
public record TableHistory(List<Backup> backups, List<Event> events, List<String> notes, List<String> losses) {
    /**
     * A backup that holds the table.
     *
     * @param scn the latest checkpoint of its files, which chooses it in {@code OpenOptions.untilScn}
     * @param bytes the size of the table's segments
     * @param dropped whether the table is in the recycle bin there
     */
    public record Backup(String tag, long scn, LocalDateTime time, long bytes, boolean dropped) {}

    public enum Kind {
        CREATE,
        ALTER,
        TRUNCATE,
        DROP,
        TRANSACTION
    }

    /**
     * DDL, or one of the largest transactions. A RENAME is a DROP of one name and a CREATE of the other.
     *
     * @param detail the columns that came (+) or went (-), and the partitions that were replaced; or empty
     * @param scn of its commit
     * @param asOf gives the table as it was just before, in {@code OpenOptions.asOf}
     * @param user who logged in, if the logs say
     */
    public record Event(
            Kind kind,
            String detail,
            long scn,
            LocalDateTime time,
            long asOf,
            @Nullable String xid,
            @Nullable String user,
            long inserted,
            long updated,
            long deleted) {}
}
