package io.github.unrman;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.files.LobFolder;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.PartitionChoice;
import io.github.unrman.internal.redo.Recovered;
import io.github.unrman.internal.scan.Attempts;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A table in a backup. It can be read while its {@link OracleBackup} is open. */
public final class Table {
    private final Session session;
    private final Origin origin;
    private final TableDefinition definition;

    Table(Session session, String container, TableDefinition definition) {
        this.session = session;
        TableName name = definition.name();
        this.origin = session.origin(container, name.dropped() == null ? name.toString() : sqlName(name));
        this.definition = session.database().withVectorFormats(definition);
    }

    /** Its name, and that of its database. */
    public Origin origin() {
        return origin;
    }

    /** In the order of {@code SELECT *}, and then the invisible ones. */
    public List<TableColumn> columns() {
        return columnsOf(definition);
    }

    static List<TableColumn> columnsOf(TableDefinition definition) {
        List<TableColumn> columns = new ArrayList<>();
        for (ColumnDefinition column : definition.columns()) {
            boolean readable = !column.virtual() && column.refusal() == null;
            ColumnType type = readable ? TypeMapping.of(column.type(), null) : null;
            columns.add(new TableColumn(
                    column.name(),
                    column.type(),
                    type,
                    column.notNull(),
                    column.invisible(),
                    column.virtual(),
                    column.refusal()));
        }
        return columns;
    }

    /** The names of its partitions and subpartitions. */
    public List<String> partitions() {
        return PartitionChoice.names(definition);
    }

    /** Why it cannot be exported whole, as far as the dictionary tells. */
    public @Nullable String refusal() {
        return definition.firstObstacle();
    }

    /** A CREATE TABLE statement of its stored columns, with their types and NOT NULL only. */
    public String ddl() {
        StringJoiner ddl = new StringJoiner(",\n  ", "CREATE TABLE " + sqlName(definition.name()) + " (\n  ", "\n);");
        for (ColumnDefinition column : definition.columns()) {
            if (!column.virtual()) {
                ddl.add(new DeclaredColumn(column.name(), column.type())
                        + (column.invisible() ? " INVISIBLE" : "")
                        + (column.notNull() ? " NOT NULL" : ""));
            }
        }
        return ddl.toString();
    }

    /** All its rows and stored columns. */
    public Scan scan() {
        return scan(new ScanOptions());
    }

    /** Some of its rows and columns. What the dictionary and the segment headers rule out is refused now. */
    public Scan scan(ScanOptions options) {
        LobFolder lobs = options.lobFolder == null ? null : new LobFolder(options.lobFolder);
        return new Scan(attempts(options, lobs), lobs, session.outputs, session.threads, session.progress);
    }

    private Attempts attempts(ScanOptions options, @Nullable LobFolder lobs) {
        TablePlan plan;
        try {
            plan = tablePlan(options, lobs);
        } catch (Refusal refusal) {
            return despite(refusal, options, lobs);
        }
        return new Attempts(
                plan.on(session.blocks()), List.of(() -> atUndoCheckpoint(plan)), () -> withRedo(options, lobs));
    }

    /** DDL during a backup can leave the dictionary at odds with itself or with the segment, which redo mends. */
    private Attempts despite(Refusal refusal, ScanOptions options, @Nullable LobFolder lobs) {
        boolean ofInput = refusal.kind() == Refusal.Kind.INPUT || refusal.kind() == Refusal.Kind.UNSETTLED;
        try {
            Attempts recovered = ofInput && session.changedDuringBackup() ? withRedo(options, lobs) : null;
            if (recovered != null) {
                return recovered;
            }
        } catch (Refusal another) {
            refusal.addSuppressed(another);
        }
        throw refusal;
    }

    /**
     * A scan for several processes to share. A limit applies to each split by itself.
     *
     * @param splitBytes about how many bytes of blocks a split holds
     */
    public ScanPlan plan(ScanOptions options, long splitBytes) {
        if (options.lobFolder != null) {
            throw Refusal.usage("a scan that several processes share cannot write LOBs to files");
        }
        return new ScanPlan(tablePlan(options, null), splitBytes);
    }

    TablePlan tablePlan(ScanOptions options, @Nullable LobFolder lobs) {
        Request request;
        TableDefinition chosen;
        try {
            if (definition.refusal() != null) {
                throw Refusal.input(definition.refusal());
            }
            if (options.rowId && definition.layout().storage() == Storage.INDEX_ORGANIZED) {
                throw Refusal.usage("it is index-organized, so its rows have no ROWID; leave out --rowid");
            }
            if (options.query != null) {
                TableName name = definition.name();
                options.query.select.requireTable(name.owner(), List.of(name.name(), Names.original(name)));
            }
            request = Request.of(options, columns(), lobs != null);
            chosen = PartitionChoice.of(definition, options.partitions);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
        TableScan scan = session.database().plan(chosen, request.stages().input(), lobs);
        Recovered recovered = session.recovered();
        if (recovered != null) {
            recovered.requireReached(scan.checkpoint(), origin.toString());
        }
        return new TablePlan(
                origin,
                state(),
                scan,
                TablePlan.split(scan, session.blocks()),
                request.stages(),
                session.losses(),
                notes(request));
    }

    private @Nullable RowSource<?> atUndoCheckpoint(TablePlan plan) {
        TableScan earlier = session.recovered() == null ? plan.scan().atUndoCheckpoint() : null;
        return earlier == null ? null : plan.with(earlier, session.blocks()).on(session.blocks());
    }

    /** The table as of the end of the backup, or null if the logs cannot help. */
    private @Nullable Attempts withRedo(ScanOptions options, @Nullable LobFolder lobs) {
        Recovered recovered = session.recovered();
        if (recovered != null) {
            recovered.requireAllFiles();
            return null;
        }
        Session later = definition.origin() == null ? null : session.atBackupEnd();
        TableDefinition then = later == null
                ? null
                : later.define(origin.container(), definition.name().objectId());
        return later == null || then == null
                ? null
                : new Table(later, origin.container(), then).attempts(options, lobs);
    }

    private ScanResult.State state() {
        if (session.readOptions.deleted()) {
            return ScanResult.State.DELETED;
        }
        return session.readOptions.asStored() ? ScanResult.State.AS_STORED : ScanResult.State.EXACT;
    }

    private List<String> notes(Request request) {
        List<String> notes = new ArrayList<>(request.notes());
        TableName name = definition.name();
        if (name.dropped() != null) {
            notes.add(origin + " was dropped at " + name.dropped().time() + ", and is read from the recycle bin.");
        }
        Recovered recovered = session.recovered();
        if (recovered != null) {
            notes.add("Archived redo was applied up to SCN " + recovered.scn() + ".");
        }
        if (!session.dictionarySources.isEmpty()) {
            notes.add("The table's name and columns are those of the older backup that --dictionary names.");
        }
        return notes;
    }

    static String sqlName(TableName name) {
        return Names.dotted(name.owner(), Names.original(name));
    }
}
