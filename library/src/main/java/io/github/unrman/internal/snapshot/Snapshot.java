package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A database at one SCN: its tables, its blocks, and a plan for a table. */
public abstract class Snapshot {
    final Repository repository;
    final Database database;

    Snapshot(Repository repository, Database database) {
        this.repository = repository;
        this.database = database;
    }

    /** Null where each table is read at the checkpoint of its own files. */
    public abstract @Nullable Long scn();

    /** A container as it was at this snapshot's SCN, if that is before its dictionary's and its names may differ. */
    public @Nullable Container takenBack(String container) {
        return null;
    }

    /** The same blocks with every table read no later than a moment. A recovered database has only its own. */
    public abstract Snapshot noLaterThan(Checkpoint moment);

    /** Brings a table's scan to this snapshot's SCN, or refuses it. */
    abstract TableScan atScn(TableScan scan, TableOrigin table);

    /** What every table's reader should know. */
    abstract List<String> notes();

    /** What a salvage has found to be lost. */
    abstract List<String> losses();

    /** A refusal of unsettled rows, or its likelier cause. */
    Refusal explain(Refusal unsettled) {
        return unsettled;
    }

    /** Readies the blocks for a plan that another process has made. */
    void expect(TableHeading table, List<Column> decoded) {}

    /** Runs a search, with no dictionary, of those files of the chosen container that pass a test. */
    public abstract <R> R search(Predicate<Datafile> wanted, BiFunction<Database, Predicate<Datafile>, R> job);

    public final BlockSource blocks() {
        return database.blocks();
    }

    /** The datafiles that should all be of one backup. */
    List<Datafile> filesOfOneBackup() {
        return blocks().datafiles();
    }

    SegmentSource source() {
        return database.source();
    }

    public final TableFinder tables() {
        String container = repository.options().find(Option.PDB);
        return new TableFinder(
                database.containers(),
                container == null ? null : Names.one(container),
                repository.readOptions().salvage(),
                blocks().gaps());
    }

    public final @Nullable Container container(String name) {
        return database.containers().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public final SnapshotTable table(String name) {
        TableFinder.Entry entry = tables().find(name);
        return table(entry.container().name(), entry.define());
    }

    public final SnapshotTable table(String container, TableDefinition definition) {
        TableName name = definition.name();
        DatabaseHeader header = blocks().database();
        String typed = name.dropped() == null ? name.toString() : Names.sqlName(name);
        return new SnapshotTable(
                this,
                new TableOrigin(header.databaseName(), header.dbid(), container, typed),
                database.withVectorFormats(definition));
    }

    /** A segment under its guessed columns. */
    public final TableDefinition define(SegmentSummary segment) {
        return database.define(segment);
    }

    /** A table by its object id, or null if there is none. */
    public final @Nullable TableDefinition define(String containerName, long objectId) {
        return define(containerName, table -> table.objectId() == objectId);
    }

    final @Nullable TableDefinition define(String containerName, Predicate<TableName> wanted) {
        Container container = container(containerName);
        List<TableName> found = container == null
                ? List.of()
                : container.names().stream().filter(wanted).toList();
        return container == null || found.isEmpty()
                ? null
                : container.define(found).get(0);
    }

    /** Whether at least one table fits a name. */
    public final boolean holds(String name) {
        try {
            tables().find(name);
            return true;
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.USAGE);
            return e.reason() == Reason.AMBIGUOUS;
        }
    }
}
