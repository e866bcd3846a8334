package io.github.unrman.internal.snapshot;

import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.names.PartitionChoice;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.ColumnPatterns;
import io.github.unrman.internal.scan.NumberFit;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.schema.ColumnSchema;
import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.model.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table as one snapshot has it. */
public record SnapshotTable(Snapshot snapshot, TableOrigin origin, TableDefinition definition) {

    /** What the dictionary and the segment headers rule out is refused now. */
    public BlockPlan plan(Options given, Destination.@Nullable LobFiles lobs) {
        Options options = NumberFit.resolve(
                withoutPatterns(given),
                other -> plan(other, other.isSet(Option.LOBS_TO) ? lobs : null),
                snapshot.repository.runner());
        Request request;
        TableDefinition chosen;
        try {
            requireFit(options);
            chosen = PartitionChoice.of(definition, options.get(Option.PARTITIONS));
            request = Request.of(options, definition.columns(), lobs != null).noting(notes(olderFile(chosen)));
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
        return plan(request, chosen, lobs);
    }

    /** For columns that have been chosen and typed already. */
    public BlockPlan plan(Request request) {
        return plan(request, definition, null);
    }

    /** The columns of its primary key, or none if it has none that Oracle enforces. */
    public List<String> primaryKey() {
        return schema().tables().stream()
                .flatMap(table -> table.identifyingColumns().stream())
                .toList();
    }

    private BlockPlan plan(Request request, TableDefinition chosen, Destination.@Nullable LobFiles lobs) {
        TableScan scan =
                snapshot.atScn(snapshot.database.plan(chosen, request.stages().input(), lobs), origin);
        Container container = container();
        if (container != null && container.mayBeNamedAfter(definition.name(), scan.checkpoint())) {
            throw Refusal.of(
                            Reason.NOT_CONSISTENT,
                            "it may have got its name after SCN "
                                    + scan.checkpoint().scn() + ", which its rows are of",
                            Remedy.ADD_LOGS,
                            Remedy.AS_STORED)
                    .about(origin.toString());
        }
        TableHeading heading = new TableHeading(origin, request.stages().columns(), definition);
        return new BlockPlan(
                new BlockPlan.Recipe(heading, request, state(), snapshot.losses()), scan, snapshot.source(), lobs);
    }

    /** The table that has its name in another snapshot, or else itself under another name; null if there is neither. */
    public @Nullable SnapshotTable in(Snapshot other) {
        if (other.database.equals(snapshot.database)) {
            return new SnapshotTable(other, origin, definition);
        }
        TableName own = definition.name();
        TableDefinition then = other.define(
                origin.container(),
                table -> table.owner().equals(own.owner()) && table.name().equals(own.name()));
        then = then != null ? then : other.define(origin.container(), own.objectId());
        return then == null ? null : other.table(origin.container(), then);
    }

    boolean mayBeRenamed() {
        Container container = container();
        return container != null && container.mayBeRenamed(definition.name());
    }

    /** Reads the rest of its definition. */
    public Schema schema() {
        TableName name = definition.name();
        Container container = container();
        if (container != null) {
            return container.schema(List.of(name), other -> false);
        }
        List<ColumnSchema> columns = definition.columns().stream()
                .map(column -> new ColumnSchema(column.name(), column.type(), Set.of(), null, null, null, null, null))
                .toList();
        ObjectName object = new ObjectName(name.owner(), name.name());
        TableSchema bare =
                new TableSchema(object, Set.of(), columns, List.of(), List.of(), null, null, null, null, Map.of());
        return new Schema(List.of(bare), List.of(), List.of());
    }

    /** Each snapshot matches them anew, since redo may add a column that one of them is to leave out. */
    public Options withoutPatterns(Options options) {
        return ColumnPatterns.resolve(options, origin.container(), definition.name(), definition.columns());
    }

    /** The same for patterns that are meant for other tables too, and so need not fit here. */
    public Options resolve(Options options, ColumnPatterns patterns) {
        return patterns.applyTo(options, origin.container(), definition.name(), definition.columns());
    }

    private void requireFit(Options options) {
        Obstacle.requireNone(definition.obstacle());
        if (options.get(Option.ROWID) && definition.layout().storage() == Storage.INDEX_ORGANIZED) {
            throw Refusal.usage("it is index-organized, so its rows have no ROWID", Remedy.omit(Setting.ROWID));
        }
        Option.ParsedQuery query = options.find(Option.QUERY);
        if (query != null) {
            TableName name = definition.name();
            query.select().requireTable(name.owner(), List.of(name.name(), name.originalName()));
        }
    }

    private ScanOutcome.RowState state() {
        ReadOptions read = snapshot.repository.readOptions();
        if (read.deleted()) {
            return ScanOutcome.RowState.DELETED;
        }
        return read.asStored() ? ScanOutcome.RowState.AS_STORED : ScanOutcome.RowState.EXACT;
    }

    /** Refuses a table that needs a datafile of an earlier backup. A salvage gets that refusal back, to note it. */
    private @Nullable Refusal olderFile(TableDefinition chosen) {
        Refusal older = OlderDatafiles.neededBy(chosen, container(), snapshot.filesOfOneBackup());
        if (older != null && !snapshot.repository.readOptions().salvage()) {
            throw older;
        }
        return older;
    }

    /** Null if it is read with no dictionary. */
    private @Nullable Container container() {
        return definition.origin() == null ? null : snapshot.container(origin.container());
    }

    private List<String> notes(@Nullable Refusal olderFile) {
        List<String> notes = new ArrayList<>();
        if (olderFile != null) {
            notes.add("In this backup " + olderFile.problem() + ".");
        }
        TableName.Dropped dropped = definition.name().dropped();
        if (dropped != null) {
            notes.add(origin + " was dropped at " + dropped.time() + ", and is read from the recycle bin.");
        }
        notes.addAll(snapshot.notes());
        return notes;
    }
}
