package io.github.unrman;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.rman.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Turns the lower layers' lists into this API's records. */
final class Listings {
    /** Why the reader of datafiles passes over the files that hold logs, which have a list of their own. */
    private static final Set<String> LOG_REASONS = Set.of("a redo log", "a piece of archived logs");

    private Listings() {}

    static List<TableInfo> tables(TableFinder catalog, BiPredicate<String, TableName> wanted) {
        List<TableInfo> tables = new ArrayList<>();
        for (Container container : catalog.containers()) {
            List<TableSummary> summaries = container.tables(table -> wanted.test(container.name(), table));
            Map<String, Integer> bearers = new HashMap<>();
            summaries.forEach(table ->
                    bearers.merge(new TableFinder.Entry(container, table.name()).originalName(), 1, Integer::sum));
            for (TableSummary table : summaries) {
                TableName name = table.name();
                TableFinder.Entry entry = new TableFinder.Entry(container, name);
                tables.add(new TableInfo(
                        bearers.getOrDefault(entry.originalName(), 0) == 1 ? entry.originalName() : entry.toString(),
                        container.name(),
                        name.owner(),
                        name.originalName(),
                        name.objectId(),
                        name.dropped() == null ? null : name.dropped().time(),
                        table.storage().toString(),
                        table.partitions(),
                        table.bytes(),
                        table.rowEstimate(),
                        table.refusal()));
            }
        }
        return tables;
    }

    static Contents contents(Inventory inventory, List<Contents.Logs> logs) {
        return new Contents(
                inventory.databases().stream()
                        .map(database -> new Contents.Database(
                                database.dbid(),
                                database.name(),
                                release(database),
                                database.backups().stream()
                                        .map(Listings::backup)
                                        .toList()))
                        .toList(),
                logs,
                inventory.passedOver().stream()
                        .filter(file -> logs.isEmpty() || !LOG_REASONS.contains(file.reason()))
                        .map(file -> new Contents.PassedOver(file.name(), file.reason()))
                        .toList());
    }

    private static String release(Inventory.Database database) {
        return database.backups().stream()
                .flatMap(backup -> backup.datafiles().stream())
                .map(file -> file.database().compatible())
                .filter(version -> version != 0)
                .findFirst()
                .map(version -> (version >>> 24) + "." + (version >>> 20 & 0xF) + "." + (version >>> 12 & 0xFF) + "."
                        + (version >>> 8 & 0xF))
                .orElse("");
    }

    private static Contents.Backup backup(Inventory.Backup backup) {
        return new Contents.Backup(
                backup.kind(),
                backup.tag(),
                backup.pieces().stream()
                        .map(piece -> new Contents.Piece(piece.name(), piece.bytes(), piece.layout()))
                        .toList(),
                backup.datafiles().stream().map(Listings::datafile).toList(),
                backup.missing());
    }

    private static Contents.Datafile datafile(FileHeader file) {
        Checkpoint checkpoint = file.checkpoint();
        return new Contents.Datafile(
                file.number(),
                file.tablespaceName(),
                file.blockSize(),
                file.blocks(),
                checkpoint.scn(),
                checkpoint.time());
    }
}
