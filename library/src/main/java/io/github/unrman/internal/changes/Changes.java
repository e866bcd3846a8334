package io.github.unrman.internal.changes;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.scan.ColumnPatterns;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.UserType;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.change.ChangeScan;
import io.github.unrman.redo.change.TableLife;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the reading of one table's changes. */
public final class Changes {
    private final Repository repository;
    private final Options options;
    private final ChangeRange range;
    private final Recovery recovery;

    /** {@code table} is null for a data object, for which logs alone will do. */
    private Changes(Repository repository, Options options, @Nullable String table) {
        this.repository = repository;
        this.options = options;
        repository.requireExactRows("changes");
        repository.requireNoRecovery();
        repository.startIndexing();
        repository.logs().expect(0, options.get(Option.TO));
        range = repository.logs().all().sound().isEmpty() || (table == null && !hasBackup())
                ? ChangeRange.ofLogsAlone(repository.logs().alone(), options)
                : ChangeRange.ofBackup(repository, options, table);
        recovery = repository
                .logs()
                .read(range.backup(), range.logs(), range.logs().startOfSpanWith(range.from() - 1), range.to());
    }

    public static TablePlan<?> ofTable(Repository repository, Options options, String name) {
        return new Changes(repository, options, name).planTable(name);
    }

    public static TablePlan<?> ofObject(
            Repository repository, Options options, long objectId, String columns, @Nullable Integer datafile) {
        return new Changes(repository, options, null).planObject(objectId, columns, datafile);
    }

    private TablePlan<?> planTable(String name) {
        SnapshotTable exported = range.exported();
        SnapshotTable table = exported != null ? exported : find(name);
        TableOrigin origin = table.origin();
        long objectId = table.definition().name().objectId();
        try {
            TableLife life = range.to() < range.from()
                    ? TableLife.unchanged(table.definition())
                    : TableLife.follow(
                            recovery,
                            scn -> define(scn, origin, objectId),
                            exported == null ? null : exported.definition(),
                            range.from(),
                            range.to());
            return plan(origin, life, recovery.filesOf(life.segments()), table.definition());
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    private TablePlan<?> planObject(long objectId, String columns, @Nullable Integer datafile) {
        if (options.isSet(Option.PDB)) {
            throw Refusal.usage(
                    "the logs do not name containers",
                    Remedy.omit(Setting.PDB),
                    Remedy.use(Setting.DATAFILE, "to give a file of it"));
        }
        if (objectId < 1 || objectId > 0xFFFF_FFFEL) {
            throw Refusal.usage(objectId + " is not a data object id");
        }
        SegmentRef segment = new SegmentRef(new Tablespace("", List.of(), false, 0, Map.of()), 0, (int) objectId);
        TableDefinition table =
                DeclaredTable.define(segment, ColumnList.parse(columns), repository.readOptions(), List::of);
        LogHeader log = range.logs().logs().get(0).header();
        TableOrigin origin =
                new TableOrigin(log.databaseName(), log.dbid(), "", table.name().toString());
        try {
            return plan(
                    origin,
                    TableLife.unchanged(table),
                    file -> datafile == null || recovery.inOneContainer(file, datafile),
                    table);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    private TablePlan<?> plan(TableOrigin origin, TableLife life, IntPredicate files, TableDefinition sampled) {
        if (Stream.of(Option.ROWID, Option.QUERY, Option.LOBS_TO, Option.PARTITIONS)
                .anyMatch(options::isSet)) {
            throw Refusal.usage(
                    "changes have _ROWID already, and take no query, partition or folder for LOBs; leave that out");
        }
        Request table = Request.of(
                ColumnPatterns.resolve(
                        options,
                        origin.container(),
                        life.table().name(),
                        life.table().columns()),
                life.table().columns().stream()
                        .map(column -> withSrid(column, sampled))
                        .toList(),
                false);
        ChangeColumns columns = new ChangeColumns(
                table.stages().input(), options.get(Option.BEFORE), options.find(Option.TIMESTAMP_UNIT));
        ChangeScan changes = new ChangeScan(recovery, life, files, range.from(), range.to());
        repository.logs().onClose(changes::close);
        boolean declared = life.table().origin() == null;
        if (declared && !changes.isInLogs()) {
            requireSegment(life.segments().get(0).dataObjectId());
        }
        long first = changes.firstWhole();
        if (first > range.from() && (!declared || options.isSet(Option.FROM))) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "a transaction that commits at SCN " + (first - 1) + (declared ? " began" : " changed the table")
                            + " before the logs begin",
                    Remedy.add("the earlier logs"),
                    Remedy.use(Setting.FROM, first, "to leave out the commits up to it"));
        }
        Request request = Request.over(options, columns.all(), table.notes())
                .noting(List.of(
                        first > range.to()
                                ? "The logs hold nothing after SCN " + range.to() + "."
                                : "The changes are those committed from SCN " + first + " to " + range.to() + "."));
        if (table.stages().input().stream()
                .map(column -> life.table().column(column.name()))
                .anyMatch(column -> column != null
                        && column.stored() != null
                        && column.stored().key() != null)) {
            request = request.noting(List.of(ScanOutcome.DECRYPTED));
        }
        TableHeading heading = new TableHeading(origin, request.stages().columns(), life.table());
        return new ChangePlan(heading, changes, columns, request, first, recovery.checkpoint(range.to()));
    }

    /** Only a table's rows tell the coordinate system of a geometry. */
    private static ColumnDefinition withSrid(ColumnDefinition column, TableDefinition sampled) {
        ColumnDefinition known = sampled.column(column.name());
        UserType own = column.type().userType();
        UserType other = known == null ? null : known.type().userType();
        return own == null || other == null ? column : column.withType(OracleType.of(own.withSrid(other.srid())));
    }

    private @Nullable TableDefinition define(long scn, TableOrigin origin, long objectId) {
        try {
            return define(recovery, scn, origin, objectId);
        } catch (Refusal e) {
            if (e.reason() != Reason.UNREACHABLE_MOMENT) {
                throw e;
            }
            // Within the backup, undo may take the dictionary back where redo cannot.
            TableDefinition table = define(recovery.keepingLaterBlocks(), scn, origin, objectId);
            DefinitionOrigin rows = table == null ? null : table.origin();
            if (rows == null || rows.doubts() != 0 || rows.doubtAt(rows.checkpoint(), false, true) != null) {
                throw e;
            }
            return table;
        }
    }

    private @Nullable TableDefinition define(Recovery view, long scn, TableOrigin origin, long objectId) {
        TableDefinition table = repository.recovered(view, scn).define(origin.container(), objectId);
        DefinitionOrigin dictionary = table == null ? null : table.origin();
        if (dictionary != null && dictionary.checkpoint().scn() != scn) {
            throw recovery.unreachable(dictionary.checkpoint().scn(), scn);
        }
        return table;
    }

    /** Finds the table by the name that it has at the end of the range, or else at the start. */
    private SnapshotTable find(String name) {
        try {
            return repository.recovered(recovery, range.to()).table(name);
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.USAGE);
            return repository.recovered(recovery, range.from() - 1).table(name);
        }
    }

    /** A mistyped id must not pass for a table that did not change. */
    private void requireSegment(int dataObjectId) {
        boolean stored = !range.backup().datafiles().isEmpty()
                && repository.snapshot().search(file -> true, Database::segments).stream()
                        .anyMatch(segment -> segment.kind() == SegmentSummary.Kind.TABLE
                                && segment.segment().dataObjectId() == dataObjectId);
        if (!stored) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "neither the logs nor a backup among the sources hold rows of a table with that data object id",
                    Remedy.see(Setting.LIST_SEGMENTS, "lists the ids in a backup"));
        }
    }

    private boolean hasBackup() {
        return repository.backups().inventory().backups().stream()
                .anyMatch(backup -> !backup.datafiles().isEmpty());
    }
}
