package io.github.unrman.internal.snapshot;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.log.FoundLogs;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.redo.log.TemporaryPieces;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.Selection;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The archived logs among the sources, and the backups that they can be applied to. */
public final class Logs implements AutoCloseable {
    /** A backup, its logs, and an SCN that they are to take it to. */
    public record Route(DatabaseImage backup, LogCatalog logs, long scn) {}

    private final Backups backups;
    private final TemporaryPieces spool;
    private final Selection selection;
    private final Runner runner;
    private final UnaryOperator<BlockSource> decrypted;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private @Nullable FoundLogs all;

    public Logs(
            Backups backups,
            TemporaryPieces spool,
            Selection selection,
            Runner runner,
            UnaryOperator<BlockSource> decrypted) {
        this.decrypted = decrypted;
        this.backups = backups;
        this.spool = spool;
        this.selection = selection;
        this.runner = runner;
    }

    /** All logs among the sources, of whichever database. */
    public synchronized FoundLogs all() {
        if (all == null) {
            Map<Source, Boolean> compressed = new LinkedHashMap<>();
            backups.archivedLogs().forEach(log -> compressed.put(log.source(), log.compressed()));
            all = FoundLogs.read(compressed, backups.unrecognised(), backups.logDoubts());
        }
        return all;
    }

    /**
     * Says that the logs between two moments will be replayed. If they have not been found yet, their compressed pieces
     * are then decoded only once.
     */
    public void expect(long after, RecoveryTarget until) {
        spool.expect(log -> log.next().scn() > after && !until.isBefore(log.first()));
    }

    /** The logs to read when there is no backup. They must be of one database, or the options must choose one. */
    public LogCatalog alone() {
        List<RedoLog> logs = all().sound().stream()
                .filter(log -> selection.fits(log.header()))
                .toList();
        List<Long> databases =
                logs.stream().map(log -> log.header().dbid()).distinct().toList();
        if (databases.size() > 1) {
            throw Refusal.of(
                    Reason.AMBIGUOUS,
                    "the sources hold logs of the databases with DBIDs " + databases,
                    Remedy.use(Setting.DBID, "to choose one"));
        }
        if (logs.isEmpty()) {
            throw Refusal.of(
                    Reason.MISSING,
                    "the sources hold no archived log"
                            + (selection.database() == null ? "" : " of " + selection.database())
                            + (selection.dbid() == null ? "" : " of DBID " + selection.dbid()));
        }
        return LogCatalog.of(all(), logs);
    }

    /** Finds a moment's SCN, and the newest backup that was over by then. */
    public Route to(RecoveryTarget moment) {
        Long scn = moment.scn();
        if (scn == null) {
            LocalDateTime time = moment.time();
            Route route = fromNewest(
                    moment, (backup, logs) -> time == null ? logs.latest(Recovery.start(backup)) : logs.scnAt(time));
            if (time == null || route.scn() >= Recovery.earliest(route.backup())) {
                return route;
            }
            scn = route.scn();
        }
        long target = scn;
        try {
            DatabaseImage backup = open(scn, null);
            expect(Recovery.start(backup), moment);
            return from(backup, (same, logs) -> target);
        } catch (Refusal flaw) {
            Selection limited =
                    selection.forRecovery(earlier(target, selection.untilScn()), selection.untilTime(), true);
            return insteadOf(flaw, () -> fromFlawed(limited, (backup, logs) -> target));
        }
    }

    /** The way to an SCN that the newest backup up to a time decides. If that cannot be read, its parents may do. */
    Route fromNewest(@Nullable RecoveryTarget moment, ToLongBiFunction<DatabaseImage, LogCatalog> target) {
        LocalDateTime time = moment == null ? null : moment.time();
        DatabaseImage newest;
        try {
            newest = open(null, time);
        } catch (Refusal doubt) {
            return insteadOf(doubt, () -> {
                Selection limited =
                        selection.forRecovery(selection.untilScn(), earlier(time, selection.untilTime()), true);
                // This opens only if all that lacks is the proof of a level 1. Otherwise a newer backup may be lost.
                backups.open(limited);
                return fromFlawed(limited, target);
            });
        }
        if (moment != null) {
            expect(Recovery.start(newest), moment);
        }
        return from(newest, target);
    }

    private Route from(DatabaseImage backup, ToLongBiFunction<DatabaseImage, LogCatalog> target) {
        LogCatalog logs = of(backup);
        return fromParent(new Route(backup, logs, target.applyAsLong(backup, logs)));
    }

    /** The way from an older backup to an SCN after one that only a salvage opens, or null if there is none. */
    private @Nullable Route fromFlawed(Selection limited, ToLongBiFunction<DatabaseImage, LogCatalog> target) {
        DatabaseImage flawed = backups.open(limited.forSalvage());
        Route route = from(flawed, target);
        return route.backup().equals(flawed) ? null : route;
    }

    /** If there is no other way, the first refusal says most. */
    private static Route insteadOf(Refusal first, Supplier<@Nullable Route> other) {
        first.throwUnless(Refusal.Kind.INPUT);
        try {
            Route route = other.get();
            if (route != null) {
                return route;
            }
        } catch (Refusal another) {
            another.throwIfOfEnvironment();
        }
        throw first;
    }

    /** Where its backup has gaps, the same way from an older one that has none, if the logs reach back to that. */
    Route fromParent(Route route) {
        DatabaseImage flawed = route.backup();
        if (flawed.gaps().isEmpty() || route.scn() < Recovery.earliest(flawed)) {
            return route;
        }
        // Opened for recovery, a backup leaves out an incremental that is only in doubt. One that lacks a piece must be
        // ruled out.
        for (long until : new long[] {route.scn(), Recovery.start(flawed) - 1}) {
            try {
                DatabaseImage older = open(until, null);
                LogCatalog logs = Recovery.catalog(older, all());
                if (older.gaps().isEmpty()
                        && flawed.datafiles().stream().allMatch(file -> leadsTo(file, older, logs, route.scn()))) {
                    return new Route(older, logs, route.scn());
                }
            } catch (Refusal none) {
                none.throwIfOfEnvironment();
            }
        }
        return route;
    }

    /** Whether an older backup has the same copy of a file, or one that the logs bring to an SCN. */
    private static boolean leadsTo(Datafile file, BlockSource older, LogCatalog logs, long scn) {
        long checkpoint = older.datafiles().stream()
                .filter(copy -> copy.number() == file.number())
                .mapToLong(copy -> copy.header().checkpoint().scn())
                .findFirst()
                .orElse(file.header().creationScn());
        return checkpoint == file.header().checkpoint().scn() || logs.reach(checkpoint) >= scn;
    }

    /** The way to the end of a backup, or null if none of the logs is of its incarnation. */
    public @Nullable Route toEndOf(DatabaseImage backup) {
        LogCatalog logs = of(backup);
        return logs.logs().isEmpty() ? null : new Route(backup, logs, Recovery.end(backup, logs));
    }

    Recovery follow(Route route) {
        if (!hasDictionary(route.backup()) && hasDictionary(backups.open(selection))) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "redo only leads forward, and no copy of SYSTEM was over by SCN " + route.scn(),
                    Remedy.other("Ask for a later moment"),
                    Remedy.ADD_OLDER_BACKUP);
        }
        return keep(() -> Recovery.to(decrypted.apply(route.backup()), route.logs(), route.scn(), runner.threads()));
    }

    /** Reads the logs from one SCN to another, and any that the backup needs. */
    public Recovery read(BlockSource backup, LogCatalog logs, long since, long until) {
        return keep(() -> Recovery.between(decrypted.apply(backup), logs, since, until, runner.threads()));
    }

    public synchronized void onClose(Runnable closer) {
        closers.push(closer);
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private static boolean hasDictionary(BlockSource backup) {
        return backup.datafiles().stream().anyMatch(file -> file.header().rootRdba() != 0);
    }

    private Recovery keep(Supplier<Recovery> reading) {
        runner.progress().start("Reading the logs", 0);
        Recovery recovery = reading.get();
        onClose(recovery::close);
        return recovery;
    }

    /** Opens a backup. Where its ancestor has made no backup since the RESETLOGS, only logs show that it is a clone's. */
    DatabaseImage openUnlessClone(Selection wanted) {
        DatabaseImage backup = backups.open(wanted);
        FileHeader own = ofNewestIncarnation(backup);
        if (own.resetlogsScn() > 1 && backups.mayHoldLogs() && backups.passedOverEarlier(wanted, own)) {
            requireNoSource(own);
        }
        return backup;
    }

    /** A backup's logs. All sets of logs are read for this, and may show a clone's source that a sample did not. */
    public LogCatalog of(BlockSource backup) {
        if (selection.takesNewestIncarnation()) {
            requireNoSource(ofNewestIncarnation(backup));
        }
        return Recovery.catalog(backup, all());
    }

    private void requireNoSource(FileHeader own) {
        String incarnation = own.database().databaseName() + "@" + own.resetlogsScn() + " (backed up at "
                + own.checkpoint().timeText() + ")";
        all().requireNoSource(own.database().dbid(), own.resetlogsId(), incarnation);
    }

    private static FileHeader ofNewestIncarnation(BlockSource backup) {
        FileHeader own = backup.datafiles().get(0).header();
        for (Datafile file : backup.datafiles()) {
            own = file.header().resetlogsId() > own.resetlogsId() ? file.header() : own;
        }
        return own;
    }

    private DatabaseImage open(@Nullable Long scn, @Nullable LocalDateTime time) {
        try {
            return openUnlessClone(selection.forRecovery(
                    earlier(scn, selection.untilScn()), earlier(time, selection.untilTime()), scn != null));
        } catch (Refusal e) {
            throw e.kind() != Refusal.Kind.INPUT || (scn == null && time == null)
                    ? e
                    : e.about("redo only leads forward, so a backup is needed that was over by "
                            + (scn != null ? "SCN " + scn : time));
        }
    }

    private static <T extends Comparable<? super T>> @Nullable T earlier(@Nullable T a, @Nullable T b) {
        return a == null || (b != null && b.compareTo(a) < 0) ? b : a;
    }
}
