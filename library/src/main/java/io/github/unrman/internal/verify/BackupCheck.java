package io.github.unrman.internal.verify;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.check.DatabaseCheck;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.tde.DecryptedBlocks;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.output.ConsumerSink;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.MeteredBlocks;
import io.github.unrman.internal.snapshot.OlderDatafiles;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.Verification;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks every block, every table and every archived log of the chosen backup. */
public final class BackupCheck {
    /**
     * The outcome.
     *
     * @param tables those that the flaws touch
     * @param tablesUnknown why there may be more
     */
    public record Outcome(Flaws flaws, List<String> tables, List<String> tablesUnknown) {}

    private final Repository repository;
    private final int threads;
    private final Set<String> tables = new LinkedHashSet<>();
    private final List<String> tablesUnknown = new ArrayList<>();

    public BackupCheck(Repository repository) {
        this.repository = repository;
        threads = repository.runner().threads();
    }

    public Outcome run() {
        DatabaseImage strict;
        try {
            strict = repository.open(false).readThrough();
        } catch (Refusal refusal) {
            refusal.throwUnless(Refusal.Kind.INPUT);
            // Every export is refused, so all that is left to tell is how much more is wrong.
            Outcome outcome = check(repository.open(true));
            refusal.problem().lines().map(line -> line.replaceFirst("\\.$", "")).forEach(outcome.flaws.missing()::add);
            return outcome;
        }
        // A file whose wholeness is in doubt is served only to a salvage.
        Outcome outcome = check(strict.gaps().isEmpty() ? strict : repository.open(true));
        outcome.flaws.missing().addAll(strict.gaps());
        return outcome;
    }

    private Outcome check(DatabaseImage image) {
        ProgressListener progress = repository.runner().progress();
        BlockSource blocks = repository.decrypted(image);
        DatabaseCheck database = new DatabaseCheck(blocks, threads);
        progress.start("Verifying", MeteredBlocks.bytes(image.datafiles(), file -> true));
        Flaws flaws = new Flaws(image.verify(
                progress::advance,
                scan -> database.read(visitor -> scan.accept(
                        blocks instanceof DecryptedBlocks decrypted ? decrypted.wherePossible(visitor) : visitor))));
        flaws.missing().addAll(image.gaps());
        flaws.missing().addAll(database.absentFiles());
        flaws.faults().addAll(database.dictionaryFaults());
        nameTables(
                image,
                flaws.blocks().damage().stream()
                        .map(Verification.Damaged::blocks)
                        .toList());
        for (DatabaseCheck.Fault fault : database.faults()) {
            // A table that owns a damaged block, or lacks a file, needs no line of its own.
            boolean explained =
                    !tables.add(fullName(fault.container(), fault.table().name()))
                            || (fault.table().firstObstacle() != null
                                    && !database.absentFiles().isEmpty());
            if (!explained) {
                flaws.add(fault.refusal());
            }
        }
        boolean recoverable = checkLogs(image, Math.min(Recovery.start(image), database.lowestScn()), flaws);
        if (!recoverable) {
            database.tables()
                    .forEach((container, all) -> all.forEach(table -> {
                        Refusal older = OlderDatafiles.neededBy(table, container, image.datafiles());
                        if (older != null) {
                            flaws.add(older);
                            tables.add(fullName(container.name(), table.name()));
                        }
                    }));
        }
        if (((recoverable && Recovery.isFuzzy(image)) || database.mayNeedMore())
                && tables.isEmpty()
                && flaws.missing().isEmpty()
                && flaws.faults().isEmpty()) {
            noteRefusal(() -> database.tables()
                    .keySet()
                    .forEach(
                            container -> checkAsExported(container.name(), database.settled(container.name()), flaws)));
        }
        return new Outcome(flaws, List.copyOf(tables), tablesUnknown);
    }

    /**
     * DDL during the backup can keep a table out of the pass, and a row that was changing can hide a missing block. An export
     * would read such a table through undo and the logs, and so does this.
     */
    private void checkAsExported(String name, Set<Long> settled, Flaws flaws) {
        Chooser chooser = new Chooser(repository);
        Container stored = repository.snapshot().container(name);
        Snapshot snapshot =
                stored == null ? null : chooser.withAllNames(repository.snapshot(), stored, Container::unnamed);
        Container container = snapshot == null ? null : snapshot.container(name);
        if (snapshot == null || container == null) {
            return;
        }
        List<TableName> rest = container.names().stream()
                .filter(table -> !settled.contains(table.objectId()))
                .toList();
        for (TableDefinition table : rest.isEmpty() ? List.<TableDefinition>of() : container.define(rest)) {
            try {
                if (table.layout().storage().isBackedUp()) {
                    chooser.ofReadableColumns(snapshot.table(name, table), column -> true)
                            .into(ConsumerSink.discarding());
                }
            } catch (Refusal e) {
                e.throwIfOfEnvironment();
                Stream.concat(Stream.of(e), Arrays.stream(e.getSuppressed()))
                        .flatMap(each -> each instanceof Refusal refusal ? Stream.of(refusal) : Stream.empty())
                        .filter(DatabaseCheck::isFault)
                        .forEach(fault -> {
                            flaws.add(fault);
                            tables.add(fullName(name, table.name()));
                        });
            }
        }
    }

    /**
     * A backup needs no logs. But those that it has must lead from its start to its end, and on to their own.
     *
     * @return whether they bring all its files to one SCN
     */
    private boolean checkLogs(DatabaseImage image, long start, Flaws flaws) {
        repository.runner().progress().start("Verifying the logs", 0);
        LogCatalog logs = repository.logs().of(image);
        List<Refusal> faults = logs.check(start, threads);
        faults.forEach(flaws::add);
        long end = Recovery.earliest(image);
        if (faults.isEmpty() && logs.reach(start) > start && logs.reach(start) < end) {
            flaws.add(logs.unreachable(start, end));
        }
        return logs.reach(start) >= end;
    }

    private void nameTables(DatabaseImage image, List<BlockRange> damaged) {
        if (damaged.isEmpty()) {
            return;
        }
        noteRefusal(() -> {
            for (Container container : Database.open(
                            repository.decrypted(image), new ReadOptions(true, true, false, null, threads))
                    .containers()) {
                noteRefusal(() ->
                        container.tablesAt(damaged).forEach(table -> tables.add(fullName(container.name(), table))));
            }
        });
    }

    private static String fullName(String container, TableName table) {
        return container.isEmpty() ? table.toString() : Names.dotted(container) + "." + table;
    }

    /** A dictionary that cannot be read must not hide the damage that was found. */
    private void noteRefusal(Runnable job) {
        try {
            job.run();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            tablesUnknown.add(e.problem());
        }
    }
}
