package io.github.unrman.internal.history;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TableHistory;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.history.LoggedHistory;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.rman.DatabaseImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for the table of one name in every backup, and in all the logs that lead on from one. */
public final class HistorySearch {

    private final Repository repository;
    private final String name;
    private final List<String> parts;
    private final int mostTransactions;
    private final List<TableHistory.Backup> holders = new ArrayList<>();
    private final List<TableHistory.Event> events = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();
    private boolean found;

    /** The last SCN whose logs have been read. */
    private long covered = -1;

    private HistorySearch(Repository repository, String name, int mostTransactions) {
        this.repository = repository;
        this.name = name;
        this.mostTransactions = mostTransactions;
        parts = TableFinder.parts(name);
        if (mostTransactions < 0) {
            throw Refusal.usage("the number of transactions cannot be negative");
        }
    }

    public static TableHistory run(Repository repository, String name, int mostTransactions) {
        return new HistorySearch(repository, name, mostTransactions).run();
    }

    private TableHistory run() {
        repository.requireExactRows("history");
        repository.requireNoRecovery();
        repository.startIndexing();
        long previous = -1;
        for (BackupRuns.Run backup : runs()) {

            try {
                Repository then = repository.choosing(Options.NONE.with(Option.UNTIL_SCN, backup.untilScn()));
                if (Recovery.start(then.image()) != previous) {
                    previous = Recovery.start(then.image());
                    search(then, backup.tag());
                }
            } catch (Refusal e) {
                e.throwUnless(Refusal.Kind.INPUT);
                losses.add(
                        "What follows the backup of SCN " + backup.scn() + " cannot all be read: " + e.problem() + ".");
            }
        }
        if (!found) {
            // The newest backup's refusal says why, and offers near names.
            repository.snapshot().tables().find(name);
        }
        if (covered < 0) {
            notes.add("No archived logs lead on from a backup, so DDL and transactions are not known.");
        }
        return new TableHistory(List.copyOf(holders), ddlAndLargest(), List.copyOf(notes), List.copyOf(losses));
    }

    private List<TableHistory.Event> ddlAndLargest() {
        List<TableHistory.Event> largest = events.stream()
                .filter(event -> event.kind() == TableHistory.Kind.TRANSACTION)
                .sorted(Comparator.comparingLong(event -> -(event.inserted() + event.updated() + event.deleted())))
                .limit(mostTransactions)
                .toList();
        return events.stream()
                .filter(event -> event.kind() != TableHistory.Kind.TRANSACTION || largest.contains(event))
                .toList();
    }

    private List<BackupRuns.Run> runs() {
        List<BackupRuns.Run> runs = new BackupRuns(
                        repository.backups().inventory(), repository.options().find(Option.DBID))
                .all();
        return runs.isEmpty() ? List.of(new BackupRuns.Run("", Recovery.start(repository.image()), null)) : runs;
    }

    private void search(Repository then, String tag) {
        DatabaseImage image = then.image();
        Checkpoint checkpoint = then.lastCheckpoint();
        for (TableFinder.Entry entry : named(then.snapshot(), true)) {
            boolean dropped = entry.table().dropped() != null;
            for (TableSummary table : entry.container().tables(entry.table()::equals)) {
                holders.add(new TableHistory.Backup(tag, checkpoint.scn(), checkpoint.time(), table.bytes(), dropped));
            }
            found = true;
        }

        LogCatalog logs = Recovery.catalog(image, repository.logs().all());
        long first = Math.max(covered, Recovery.earliest(image));
        long last = logs.reach(Recovery.start(image));
        if (last > first) {
            Recovery recovery = repository.logs().read(image, logs, logs.startOfSpanWith(first), last);
            LoggedHistory logged = new LoggedHistory(
                    recovery,
                    parts.get(parts.size() - 1),
                    scn -> define(then.recovered(recovery, scn)),
                    first,
                    last,
                    mostTransactions);
            found |= logged.hasTable();
            events.addAll(logged.events());
            notes.add("The logs were read from SCN " + (first + 1) + " to " + last + ".");
            losses.addAll(logged.uncounted());
            covered = last;
            // It refuses a gap, or a damaged log, after those.
            logs.latest(last);
        }
    }

    private @Nullable TableDefinition define(Snapshot snapshot) {
        List<TableFinder.Entry> entries = named(snapshot, false);
        return entries.isEmpty() ? null : entries.get(0).define();
    }

    /** The one table that has the name and, if asked for, those in the recycle bin that had it. */
    private List<TableFinder.Entry> named(Snapshot snapshot, boolean withDropped) {
        List<TableFinder.Entry> entries = new ArrayList<>();
        for (Container container : snapshot.tables().containers()) {
            for (TableName table : parts.size() < 3 || container.name().equals(parts.get(0))
                    ? container.names()
                    : List.<TableName>of()) {
                if (table.originalName().equals(parts.get(parts.size() - 1))
                        && (parts.size() < 2 || table.owner().equals(parts.get(parts.size() - 2)))
                        && (withDropped || table.dropped() == null)) {
                    entries.add(new TableFinder.Entry(container, table));
                }
            }
        }
        if (entries.stream().filter(entry -> entry.table().dropped() == null).count() > 1) {
            // It refuses, with the list.
            snapshot.tables().find(name);
        }
        return entries;
    }
}
