package io.github.unrman.internal.changes;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.Logs;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.log.LogCatalog;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The commits to read, from one SCN to another, and the backup that makes their rows whole. It is empty if the second
 * SCN is just before the first.
 *
 * @param exported the table as a default export has it, if that is as of the SCN before the first
 */
record ChangeRange(
        BlockSource backup,
        LogCatalog logs,
        long from,
        long to,
        @Nullable SnapshotTable exported) {
    static ChangeRange ofLogsAlone(LogCatalog logs, Options options) {
        RecoveryTarget asked = options.find(Option.FROM);
        // One thread's logs may begin before another's.
        long first = logs.spans().stream()
                .map(LogCatalog.Span::first)
                .findFirst()
                .orElse(logs.logs().get(0).header().first())
                .scn();
        long from = asked == null ? first : firstScn(logs, asked);
        if (logs.between(from - 1, from).isEmpty()) {
            throw logs.unreachable(Math.min(from, first) - 1, from);
        }
        return startingAt(from, new NoDatafiles(), logs, null, options);
    }

    /** By default it starts just after the SCN of a default export. {@code table} is null for a data object. */
    static ChangeRange ofBackup(Repository repository, Options options, @Nullable String table) {
        RecoveryTarget asked = options.find(Option.FROM);
        Logs.Route parent = repository.fromParent();
        BlockSource newest = parent == null ? repository.image() : parent.backup();
        LogCatalog logs = repository.logs().of(newest);
        long end = parent == null ? Recovery.end(newest, logs) : parent.scn();
        if (asked == null) {
            SnapshotTable exported = parent == null ? exported(repository, table) : null;
            long from = 1 + (exported == null ? end : scnOf(exported));
            RecoveryTarget last = options.get(Option.TO);
            if (lastScn(logs, last, from) >= from - 1) {
                return startingAt(from, newest, logs, exported, options);
            }
            Logs.Route older = repository.logs().to(last);
            return startingAt(Recovery.earliest(older.backup()) + 1, older.backup(), older.logs(), null, options);
        }
        long from = firstScn(logs, asked);
        SnapshotTable exported = from > end || parent != null ? null : exported(repository, table);
        if (from > end || (exported != null && scnOf(exported) == from - 1)) {
            return startingAt(from, newest, logs, exported, options);
        }
        Logs.Route older = repository.logs().to(RecoveryTarget.of(Math.max(1, from - 1)));
        return startingAt(from, older.backup(), older.logs(), null, options);
    }

    private static ChangeRange startingAt(
            long from, BlockSource backup, LogCatalog logs, @Nullable SnapshotTable exported, Options options) {
        long to = lastScn(logs, options.get(Option.TO), from);
        if (to < from - 1) {
            throw Refusal.usage("the range starts at SCN " + from + ", which is after its end, SCN " + to);
        }
        logs.requireReach(from - 1, to);
        return new ChangeRange(backup, logs, from, to, exported);
    }

    /**
     * The table in the snapshot that a default export would use, which takes a pass over its rows. Null if the backup is
     * all of one SCN, or gives no rows of the table.
     */
    private static @Nullable SnapshotTable exported(Repository repository, @Nullable String table) {
        if (table == null || !Recovery.isFuzzy(repository.image())) {
            return null;
        }
        try {
            Candidates candidates = new Chooser(repository)
                    .ofReadableColumns(repository.snapshot().table(table), column -> true);
            candidates.plan();
            return candidates.table();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return null;
        }
    }

    private static long scnOf(SnapshotTable table) {
        return Objects.requireNonNull(table.snapshot().scn());
    }

    private static long firstScn(LogCatalog logs, RecoveryTarget start) {
        return start.scn() != null ? start.scn() : logs.firstScnAt(Objects.requireNonNull(start.time()));
    }

    private static long lastScn(LogCatalog logs, RecoveryTarget end, long from) {
        return end.scn() != null ? end.scn() : end.time() != null ? logs.scnAt(end.time()) : logs.latest(from - 1);
    }
}
