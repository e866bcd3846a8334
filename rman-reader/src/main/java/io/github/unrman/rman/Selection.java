package io.github.unrman.rman;

import io.github.unrman.block.Scn;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.version.RestoreCriteria;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which backup to read. Each datafile is read at its newest checkpoint that the limits allow.
 *
 * @param database a name in any letter case; {@code NAME@SCN} also picks the incarnation with that RESETLOGS SCN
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
        boolean finished,
        @Nullable String database)
        implements Serializable {
    public static final Selection NEWEST = new Selection(null, null, null, null, false);

    public Selection(
            @Nullable Long dbid,
            @Nullable String tag,
            @Nullable Long untilScn,
            @Nullable LocalDateTime untilTime,
            boolean salvage) {
        this(dbid, tag, untilScn, untilTime, salvage, false, null);
    }

    /** The same database and tag, up to a moment from which recovery can start. */
    public Selection forRecovery(@Nullable Long scn, @Nullable LocalDateTime time, boolean overByScn) {
        return new Selection(dbid, tag, scn, time, false, overByScn, database);
    }

    /** The same limits, for what is intact of the backup. */
    public Selection forSalvage() {
        return new Selection(dbid, tag, untilScn, untilTime, true, finished, database);
    }

    public Selection withDatabase(@Nullable String name) {
        return new Selection(dbid, tag, untilScn, untilTime, salvage, finished, name);
    }

    @Nullable
    String databaseName() {
        return database == null ? null : database.split("@", 2)[0].strip();
    }

    /** Whether a log is of the database and incarnation that are asked for. */
    public boolean fits(LogHeader log) {
        Long resetlogsScn = criteria().resetlogsScn();
        return (dbid == null || dbid == log.dbid())
                && (database == null || log.databaseName().equalsIgnoreCase(databaseName()))
                && (resetlogsScn == null || resetlogsScn == log.resetlogsScn());
    }

    /** Whether nothing but being the latest picks the incarnation, so that a clone's could be picked by mistake. */
    public boolean takesNewestIncarnation() {
        return !salvage && tag == null && criteria().resetlogsScn() == null;
    }

    /** The selection within one database. */
    RestoreCriteria criteria() {
        String[] parts = database == null ? new String[0] : database.split("@", 2);
        if (parts.length == 2 && !parts[1].strip().matches("\\d{1,18}")) {
            throw Refusal.usage("an incarnation is named by its RESETLOGS SCN, as in ORCL@1234567; not " + database);
        }
        return new RestoreCriteria(
                tag == null ? null : tag.strip(),
                Objects.requireNonNullElse(untilScn, Scn.NONE),
                untilTime,
                parts.length == 2 ? Long.valueOf(parts[1].strip()) : null,
                salvage,
                finished);
    }
}
