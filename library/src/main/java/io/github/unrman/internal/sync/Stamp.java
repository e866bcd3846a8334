package io.github.unrman.internal.sync;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which database and moment a snapshot is of.
 *
 * @param incarnation the database's resetlogs id, which is the time at which it began
 * @param time is seldom needed, and slow to parse for each of many tables
 * @param commit tells this snapshot from every other
 */
record Stamp(TableOrigin origin, long incarnation, long scn, Supplier<LocalDateTime> time, String commit) {
    /** A standby that takes over may be in another time zone. */
    private static final Duration CLOCKS_APART = Duration.ofHours(12);

    private static final Remedy OWN_WAREHOUSE = Remedy.other("Give each database its own warehouse");
    private static final String DBID = "unrman.dbid";
    private static final String TABLE = "unrman.table";
    static final String COMMIT = "unrman.commit";
    private static final String DATABASE = "unrman.database";
    private static final String CONTAINER = "unrman.container";
    private static final String INCARNATION = "unrman.incarnation";
    private static final String SCN = "unrman.scn";
    private static final String TIME = "unrman.time";

    /** From a snapshot's summary or a table's properties. Null if another program wrote those. */
    static @Nullable Stamp in(Map<String, String> keys) {
        if (!keys.keySet().containsAll(List.of(DATABASE, DBID, CONTAINER, TABLE, INCARNATION, SCN, TIME, COMMIT))) {
            return null;
        }
        Function<String, String> value = key -> keys.getOrDefault(key, "");
        return new Stamp(
                new TableOrigin(
                        value.apply(DATABASE),
                        Long.parseLong(value.apply(DBID)),
                        value.apply(CONTAINER),
                        value.apply(TABLE)),
                Long.parseLong(value.apply(INCARNATION)),
                Long.parseLong(value.apply(SCN)),
                () -> LocalDateTime.parse(value.apply(TIME)),
                value.apply(COMMIT));
    }

    static Stamp fresh(TableOrigin origin, long incarnation, Checkpoint moment) {
        return new Stamp(
                origin,
                incarnation,
                moment.scn(),
                moment::time,
                Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** That of the last sync of a table that exists. One that no sync wrote is refused. */
    static Stamp lastOf(LakeTable table) {
        return Optional.ofNullable(in(table.summary()))
                .or(() -> Optional.ofNullable(in(table.properties())))
                .orElseThrow(() -> Refusal.of(
                        Reason.OUTPUT_EXISTS,
                        "the lake has a table of that name that no sync wrote",
                        Remedy.other("Rename or drop that table")));
    }

    /** Null if the next snapshot is of this one's database. A clone may keep the DBID, and a session may not see it. */
    @Nullable
    Refusal refusalOfOtherDatabase(Stamp next) {
        TableOrigin other = next.origin;
        boolean same = origin.database().equals(other.database())
                && (origin.dbid() == other.dbid() || origin.dbid() == 0 || other.dbid() == 0);
        if (same && incarnation != 0 && next.incarnation > incarnation) {
            LocalDateTime resetlogs = HeaderTime.of(next.incarnation);
            if (resetlogs.plus(CLOCKS_APART).isBefore(time.get())) {
                return Refusal.of(
                        Reason.MISMATCH,
                        "the lake has " + origin + " as of " + when() + ", but this backup's incarnation branched off"
                                + " before that, at " + resetlogs + ". So both went on, and one is a clone",
                        OWN_WAREHOUSE);
            }
        }
        return same
                ? null
                : Refusal.of(
                        Reason.MISMATCH,
                        "the lake has " + origin + " from another database: " + origin.database() + " with DBID "
                                + origin.dbid() + ", and not " + other.database() + " with DBID " + other.dbid(),
                        OWN_WAREHOUSE);
    }

    Map<String, String> keys() {
        return Map.of(
                DATABASE, origin.database(),
                DBID, Long.toString(origin.dbid()),
                CONTAINER, origin.container(),
                TABLE, origin.table(),
                INCARNATION, Long.toString(incarnation),
                SCN, Long.toString(scn),
                TIME, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.get()),
                COMMIT, commit);
    }

    /** A new incarnation may start again from a lower SCN. A session knows no incarnation, and perhaps no SCN. */
    boolean isBefore(Stamp other) {
        if (other.incarnation == 0) {
            return time.get().isBefore(other.time.get());
        }
        return incarnation == other.incarnation ? scn < other.scn : incarnation < other.incarnation;
    }

    Checkpoint moment() {
        return new Checkpoint(scn, time.get());
    }

    String when() {
        return "SCN " + scn + " (" + moment().timeText() + ")";
    }
}
