package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.IndexMapper;
import io.github.unrman.decoder.segment.SegmentMap;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plans the reading of a table: its segments' blocks, and the moment that they can all be read at. */
public final class ScanPlanner {
    private final SegmentSource source;
    private final ReadOptions options;
    private final SegmentMapper mapper;

    public ScanPlanner(SegmentSource source, ReadOptions options) {
        mapper = new SegmentMapper(source, options.salvage(), options.threads());
        this.source = source;
        this.options = options;
    }

    public TableScan plan(TableDefinition table, List<Column> columns, @Nullable LobSink sink) {
        try {
            Obstacle.requireNone(table.obstacle());
            ColumnPlan plan = ColumnPlan.of(table, columns, sink);
            plan.nested().plan(plan.stored(), this, options);
            List<ScanPart> parts = new ArrayList<>();
            for (int i = 0; i < table.partitions().size(); i++) {
                Partition partition = table.partitions().get(i);
                try {
                    addParts(table, i, parts);
                } catch (Refusal e) {
                    throw partition.name().isEmpty() ? e : e.about("partition " + partition.name());
                }
            }
            UndoCatalog undo = table.origin() == null ? null : table.origin().undo();
            TableScan scan = new TableScan(plan, RowScan.of(parts, moment(plan, parts), undo, options));
            // A type that cannot be decoded is refused now, and in an empty table too.
            plan.decoder(batch -> {});
            return scan;
        } catch (Refusal e) {
            throw e.about(table.name().toString());
        }
    }

    private void addParts(TableDefinition table, int place, List<ScanPart> parts) {
        RowLayout layout = table.layout();
        Partition partition = table.partitions().get(place);
        Obstacle.requireNone(partition.obstacle());
        SegmentRef segment = partition.segment();
        if (segment == null) {
            return;
        }
        if (layout.storage() != Storage.INDEX_ORGANIZED) {
            parts.add(new ScanPart(mapper.map(segment, table.origin() != null), place, parts.size(), null));
            return;
        }
        SegmentRef overflow = partition.overflow();
        int continuesIn = parts.size() + (overflow == null ? 0 : 1);
        SegmentMap leaves = IndexMapper.map(source, segment, options.asStored(), options.salvage(), options.threads());
        parts.add(new ScanPart(leaves, place, continuesIn, layout));
        if (overflow != null) {
            parts.add(new ScanPart(mapper.map(overflow, true), place, continuesIn, null));
        }
    }

    /** Every change up to a file's checkpoint is in its copy, so the lowest checkpoint is covered by all. */
    private static Checkpoint moment(ColumnPlan plan, List<ScanPart> parts) {
        Map<Integer, Checkpoint> checkpoints = new HashMap<>();
        Consumer<Datafile> note =
                file -> checkpoints.put(file.number(), file.header().checkpoint());
        DefinitionOrigin origin = plan.table().origin();
        if (origin != null) {
            checkpoints.put(0, origin.checkpoint());
        }
        for (ScanPart part : parts) {
            SegmentRef segment = part.map().segment();
            if (!segment.tablespace().frozen()) {
                Datafile headerFile = segment.tablespace().find(segment.headerRdba());
                (headerFile == null ? segment.tablespace().files() : List.of(headerFile)).forEach(note);
                part.map().claims().forEach(claim -> note.accept(claim.file()));
            }
            Map<Integer, LobStorage> lobs =
                    plan.table().partitions().get(part.partition()).lobs();
            for (StoredColumn column : lobs.isEmpty()
                    ? List.<StoredColumn>of()
                    : plan.stored().stream().flatMap(StoredColumn::columns).toList()) {
                LobStorage lob = lobs.get(column.position());
                if (lob != null
                        && lob.data() != null
                        && !lob.data().tablespace().frozen()) {
                    lob.data().tablespace().files().forEach(note);
                }
            }
        }
        plan.nested().rows().forEach(rows -> checkpoints.put(-checkpoints.size() - 1, rows.moment()));
        return Collections.min(checkpoints.values(), Comparator.comparingLong(Checkpoint::scn));
    }
}
