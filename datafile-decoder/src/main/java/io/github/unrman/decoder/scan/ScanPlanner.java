package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.Claim;
import io.github.unrman.decoder.segment.HeapMapper;
import io.github.unrman.decoder.segment.SegmentMap;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans the reading of a table: its segments' blocks, and the moment that they can all be read at. */
public final class ScanPlanner {
    private final BlockSource blocks;
    private final ReadOptions options;

    public ScanPlanner(BlockSource blocks, ReadOptions options) {
        this.blocks = blocks;
        this.options = options;
    }

    public TableScan plan(TableDefinition table, List<Column> columns) {
        try {
            if (table.refusal() != null) {
                throw Refusal.input(table.refusal());
            }
            List<StoredColumn> stored = storedColumns(table, columns);
            List<SegmentMap> maps = new ArrayList<>();
            for (Partition partition : table.partitions()) {
                if (partition.segment() != null) {
                    maps.add(HeapMapper.map(blocks, partition.segment(), options.salvage()));
                }
            }
            TableScan scan = new TableScan(table, columns, stored, new RowScan(maps, moment(table, maps), options));
            // A type that cannot be decoded is refused now, and in an empty table too.
            scan.reader(blocks, batch -> {});
            return scan;
        } catch (Refusal e) {
            throw e.about(table.name().toString());
        }
    }

    private static List<StoredColumn> storedColumns(TableDefinition table, List<Column> columns) {
        Map<String, ColumnDefinition> byName = new HashMap<>();
        table.columns().forEach(column -> byName.put(column.name(), column));
        List<StoredColumn> stored = new ArrayList<>();
        for (Column column : columns) {
            ColumnDefinition definition = byName.get(column.name());
            if (definition != null && definition.refusal() != null) {
                throw Refusal.input("column " + column.name() + ": " + definition.refusal()
                        + ". Use --exclude to export the other columns");
            }
            if (definition == null || definition.stored() == null) {
                throw Refusal.usage("it stores no column " + column.name());
            }
            stored.add(definition.stored());
        }
        return stored;
    }

    /** Every change up to a file's checkpoint is in its copy, so the lowest checkpoint is covered by all. */
    private static Checkpoint moment(TableDefinition table, List<SegmentMap> maps) {
        List<Checkpoint> checkpoints = new ArrayList<>();
        if (table.origin() != null) {
            checkpoints.add(table.origin().checkpoint());
        }
        for (SegmentMap map : maps) {
            Tablespace tablespace = map.segment().tablespace();
            Datafile headerFile = tablespace.find(map.segment().headerRdba());
            if (!tablespace.frozen()) {
                Stream.concat(
                                Stream.ofNullable(headerFile),
                                map.claims().stream().map(Claim::file))
                        .forEach(file -> checkpoints.add(file.header().checkpoint()));
            }
        }
        return Collections.min(checkpoints, Comparator.comparingLong(Checkpoint::scn));
    }
}
