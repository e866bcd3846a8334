package io.github.unrman;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Segment;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.names.ColumnChoice;
import io.github.unrman.internal.redo.ChangeColumns;
import io.github.unrman.internal.redo.ChangeRows;
import io.github.unrman.internal.redo.Logs;
import io.github.unrman.internal.redo.NoDatafiles;
import io.github.unrman.internal.scan.Attempts;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.TableLife;
import io.github.unrman.redo.log.LogCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Plans the reading of one table's changes. */
final class Changes {
    private final Session session;
    private final ChangeOptions options;
    private final LogCatalog logs;
    private final Recovery recovery;
    private final long from;
    private final long to;

    /** {@code needsBackup} is false where logs alone will do, if there is no backup that is old enough. */
    Changes(Session session, ChangeOptions options, boolean needsBackup) {
        this.session = session;
        this.options = options;
        session.requireExactRows("changes");
        session.requireNoRecovery();
        session.startIndexing(session.sources);
        LogCatalog alone =
                session.logs.all().sound().isEmpty() || (!needsBackup && !hasBackup()) ? session.logs.alone() : null;
        BlockSource backup = new NoDatafiles();
        if (alone != null) {
            logs = alone;
            from = options.from == null ? logs.spans().get(0).first().scn() : firstScn(logs, options.from);
        } else if (options.from == null) {
            Logs.Route route = session.logs.to(options.to);
            backup = route.backup();
            logs = route.logs();
            from = Recovery.earliest(backup) + 1;
        } else {
            from = firstScn(Recovery.catalog(session.image(), session.logs.all()), options.from);
            Logs.Route route = session.logs.to(PointInTime.of(Math.max(1, from - 1)));
            backup = route.backup();
            logs = route.logs();
        }
        PointInTime end = options.to;
        to = end.scn() != null ? end.scn() : end.time() != null ? logs.scnAt(end.time()) : logs.latest(from - 1);
        if (to < from && options.from != null && !end.equals(PointInTime.LATEST)) {
            throw Refusal.usage("--from is SCN " + from + ", which is after --to, SCN " + to);
        }
        logs.requireReach(from - 1, Math.max(from, to));
        recovery = session.logs.read(backup, logs, logs.startOfSpanWith(from), to);
    }

    Scan ofTable(String name, ScanOptions scan) {
        Catalog.Entry entry = find(name);
        String container = entry.container().name();
        long objectId = entry.table().objectId();
        Origin origin = origin(container, Table.sqlName(entry.table()));
        try {
            TableLife life = TableLife.follow(recovery, scn -> define(scn, origin, objectId), null, from, to);
            return scan(origin, life, recovery.filesOf(life.segments()), scan);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    Scan ofObject(long objectId, String columns, @Nullable Integer datafile, ScanOptions scan) {
        if (session.container != null) {
            throw Refusal.usage(
                    "the logs do not name containers; in place of --pdb, give a file of it with --datafile");
        }
        if (objectId < 1 || objectId > 0xFFFF_FFFEL) {
            throw Refusal.usage(objectId + " is not a data object id");
        }
        Segment segment = new Segment(new Tablespace("", List.of(), false, 0, Map.of()), 0, (int) objectId);
        TableDefinition table = DeclaredTable.define(segment, ColumnList.parse(columns), session.readOptions, List::of);
        Origin origin = origin("", table.name().toString());
        try {
            return scan(
                    origin,
                    TableLife.declared(table),
                    file -> datafile == null || recovery.inOneContainer(file, datafile),
                    scan);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    private Scan scan(Origin origin, TableLife life, IntPredicate files, ScanOptions scan) {
        if (scan.rowId || scan.query != null || scan.lobFolder != null || !scan.partitions.isEmpty()) {
            throw Refusal.usage(
                    "changes have _ROWID already, and take no query, partition or folder for LOBs; leave that out");
        }
        ColumnChoice choice = new ColumnChoice(Table.columnsOf(life.table()), scan.select, scan.exclude);
        ChangeColumns columns = new ChangeColumns(
                choice.columns(scan.timestampUnit, scan.exactTimestamps, scan.columnTypes, false),
                options.before,
                scan.timestampUnit);
        ChangeScan changes = new ChangeScan(recovery, life, files, from, to);
        session.logs.onClose(changes::close);
        long first = changes.firstWhole();
        if (first > from && options.from != null) {
            throw Refusal.input("a transaction that commits at SCN " + (first - 1)
                    + " began before the logs, or changed" + " the table before the backup was over. Use --from "
                    + first + ", or add an older backup and its logs");
        }
        List<String> notes = new ArrayList<>(choice.notes());
        notes.add("The changes are those committed from SCN " + first + " to " + to + ".");
        ChangeRows rows = new ChangeRows(
                origin,
                changes,
                columns,
                scan.stagesOver(columns.all(), null, List.of()),
                first,
                recovery.checkpoint(to),
                notes);
        return new Scan(new Attempts(rows, List.of()), null, session.outputs, session.threads, session.progress);
    }

    private @Nullable TableDefinition define(long scn, Origin origin, long objectId) {
        TableDefinition table = session.at(recovery, scn).define(origin.container(), objectId);
        DefinitionOrigin dictionary = table == null ? null : table.origin();
        if (dictionary != null && dictionary.checkpoint().scn() != scn) {
            throw recovery.unreachable(dictionary.checkpoint().scn(), scn);
        }
        return table;
    }

    /** By its name at the end, or else at the start. */
    private Catalog.Entry find(String name) {
        try {
            return session.at(recovery, to).catalog().find(name);
        } catch (Refusal e) {
            if (e.kind() != Refusal.Kind.USAGE) {
                throw e;
            }
            return session.at(recovery, from - 1).catalog().find(name);
        }
    }

    private boolean hasBackup() {
        return session.backups.inventory().databases().stream()
                .flatMap(database -> database.backups().stream())
                .anyMatch(backup -> !backup.datafiles().isEmpty());
    }

    private Origin origin(String container, String table) {
        LogHeader header = logs.logs().get(0).header();
        return new Origin(header.databaseName(), header.dbid(), container, table);
    }

    private static long firstScn(LogCatalog logs, PointInTime start) {
        return start.scn() != null ? start.scn() : logs.firstScnAt(Objects.requireNonNull(start.time()));
    }
}
