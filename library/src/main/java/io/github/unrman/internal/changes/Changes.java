package io.github.unrman.internal.changes;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Segment;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.internal.names.ColumnDescription;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.snapshot.Logs;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.TableLife;
import io.github.unrman.redo.log.LogCatalog;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the reading of one table's changes. */
public final class Changes {
    private final Repository repository;
    private final Options options;
    private final LogCatalog logs;
    private final Recovery recovery;
    private final @Nullable RecoveryTarget asked;
    private final long from;
    private final long to;

    /** {@code needsBackup} is false where logs alone will do, if there is no backup that is old enough. */
    public Changes(Repository repository, Options options, boolean needsBackup) {
        this.repository = repository;
        this.options = options;
        asked = options.find(Option.FROM);
        repository.requireExactRows("changes");
        repository.requireNoRecovery();
        repository.startIndexing();
        LogCatalog alone = repository.logs().all().sound().isEmpty() || (!needsBackup && !hasBackup())
                ? repository.logs().alone()
                : null;
        BlockSource backup = new NoDatafiles();
        if (alone != null) {
            logs = alone;
            from = asked == null ? logs.spans().get(0).first().scn() : firstScn(logs, asked);
        } else if (asked == null) {
            Logs.Route route = repository.logs().to(options.get(Option.TO));
            backup = route.backup();
            logs = route.logs();
            from = Recovery.earliest(backup) + 1;
        } else {
            from = firstScn(
                    Recovery.catalog(repository.image(), repository.logs().all()), asked);
            Logs.Route route = repository.logs().to(RecoveryTarget.of(Math.max(1, from - 1)));
            backup = route.backup();
            logs = route.logs();
        }
        RecoveryTarget end = options.get(Option.TO);
        to = end.scn() != null ? end.scn() : end.time() != null ? logs.scnAt(end.time()) : logs.latest(from - 1);
        if (to < from && asked != null && !end.equals(RecoveryTarget.LATEST)) {
            throw Refusal.usage("the range starts at SCN " + from + ", which is after its end, SCN " + to);
        }
        logs.requireReach(from - 1, Math.max(from, to));
        recovery = repository.logs().read(backup, logs, logs.startOfSpanWith(from), to);
    }

    public TablePlan<?> ofTable(String name) {
        TableFinder.Entry entry = find(name);
        String container = entry.container().name();
        long objectId = entry.table().objectId();
        TableOrigin origin = origin(container, Names.sqlName(entry.table()));
        try {
            TableLife life = TableLife.follow(recovery, scn -> define(scn, origin, objectId), null, from, to);
            return plan(origin, life, recovery.filesOf(life.segments()));
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    public TablePlan<?> ofObject(long objectId, String columns, @Nullable Integer datafile) {
        if (options.isSet(Option.PDB)) {
            throw Refusal.usage(
                    "the logs do not name containers",
                    Remedy.omit(Setting.PDB),
                    Remedy.use(Setting.DATAFILE, "to give a file of it"));
        }
        if (objectId < 1 || objectId > 0xFFFF_FFFEL) {
            throw Refusal.usage(objectId + " is not a data object id");
        }
        Segment segment = new Segment(new Tablespace("", List.of(), false, 0, Map.of()), 0, (int) objectId);
        TableDefinition table =
                DeclaredTable.define(segment, ColumnList.parse(columns), repository.readOptions(), List::of);
        TableOrigin origin = origin("", table.name().toString());
        try {
            return plan(
                    origin,
                    TableLife.declared(table),
                    file -> datafile == null || recovery.inOneContainer(file, datafile));
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    private TablePlan<?> plan(TableOrigin origin, TableLife life, IntPredicate files) {
        if (Stream.of(Option.ROWID, Option.QUERY, Option.LOBS_TO, Option.PARTITIONS)
                .anyMatch(options::isSet)) {
            throw Refusal.usage(
                    "changes have _ROWID already, and take no query, partition or folder for LOBs; leave that out");
        }
        Request table = Request.of(options, ColumnDescription.of(life.table()), false);
        ChangeColumns columns = new ChangeColumns(
                table.stages().input(), options.get(Option.BEFORE), options.find(Option.TIMESTAMP_UNIT));
        ChangeScan changes = new ChangeScan(recovery, life, files, from, to);
        repository.logs().onClose(changes::close);
        long first = changes.firstWhole();
        if (first > from && asked != null) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "a transaction that commits at SCN " + (first - 1)
                            + " began before the logs, or changed the table before the backup was over",
                    Remedy.use(Setting.FROM, first, ""),
                    Remedy.add("an older backup and its logs"));
        }
        Request request = Request.over(options, columns.all(), table.notes())
                .noting(List.of("The changes are those committed from SCN " + first + " to " + to + "."));
        TableHeading heading = new TableHeading(origin, request.stages().columns(), life.table());
        return new ChangePlan(heading, changes, columns, request, first, recovery.checkpoint(to));
    }

    private @Nullable TableDefinition define(long scn, TableOrigin origin, long objectId) {
        TableDefinition table = repository.recovered(recovery, scn).define(origin.container(), objectId);
        DefinitionOrigin dictionary = table == null ? null : table.origin();
        if (dictionary != null && dictionary.checkpoint().scn() != scn) {
            throw recovery.unreachable(dictionary.checkpoint().scn(), scn);
        }
        return table;
    }

    /** By its name at the end, or else at the start. */
    private TableFinder.Entry find(String name) {
        try {
            return repository.recovered(recovery, to).tables().find(name);
        } catch (Refusal e) {
            if (e.kind() != Refusal.Kind.USAGE) {
                throw e;
            }
            return repository.recovered(recovery, from - 1).tables().find(name);
        }
    }

    private boolean hasBackup() {
        return repository.backups().inventory().databases().stream()
                .flatMap(database -> database.backups().stream())
                .anyMatch(backup -> !backup.datafiles().isEmpty());
    }

    private TableOrigin origin(String container, String table) {
        LogHeader header = logs.logs().get(0).header();
        return new TableOrigin(header.databaseName(), header.dbid(), container, table);
    }

    private static long firstScn(LogCatalog logs, RecoveryTarget start) {
        return start.scn() != null ? start.scn() : logs.firstScnAt(Objects.requireNonNull(start.time()));
    }
}
