package io.github.unrman.decoder.scan;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.lob.LobIndexes;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.lob.LobStep;
import io.github.unrman.decoder.lob.LongStep;
import io.github.unrman.decoder.object.ObjectStep;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.tde.ColumnCipher;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a scan does with each row's cells: completes them, then decodes them into the wanted columns. */
record ColumnPlan(
        TableDefinition table,
        List<Column> columns,
        List<StoredColumn> stored,
        @Nullable LobSink sink,
        LobIndexes lobIndexes,
        NestedTables nested)
        implements Serializable {
    static ColumnPlan of(TableDefinition table, List<Column> columns, @Nullable LobSink sink) {
        Map<String, ColumnDefinition> byName = new HashMap<>();
        table.columns().forEach(column -> byName.put(column.name(), column));
        List<StoredColumn> stored = new ArrayList<>();
        for (Column column : columns) {
            ColumnDefinition definition = byName.get(column.name());
            Obstacle obstacle = definition == null ? null : definition.obstacle();
            if (obstacle != null) {
                throw obstacle.refusal().about("column " + column.name());
            }
            if (definition == null || definition.stored() == null) {
                throw Refusal.of(Reason.NOT_FOUND, "it stores no column " + column.name());
            }

            // As bytes, a collection is its image or its set id.
            StoredColumn place = definition.stored();
            boolean bytes = column.type() == ColumnType.Simple.BYTE_ARRAY && place.object() != null;
            stored.add(bytes ? place.with(place.position(), null) : place);
        }
        return new ColumnPlan(
                table, List.copyOf(columns), List.copyOf(stored), sink, new LobIndexes(), new NestedTables());
    }

    /** For some of its columns, or for other types of them. */
    ColumnPlan of(List<Column> others) {
        ColumnPlan plan = of(table, others, sink);
        return new ColumnPlan(table, plan.columns, plan.stored, sink, lobIndexes, nested);
    }

    RowRequest request(SegmentSource source, RowScan scan, Consumer<ColumnBatch> consumer) {
        return cells(source, scan, decoder(consumer));
    }

    Consumer<Cells> decoder(Consumer<ColumnBatch> consumer) {
        DefinitionOrigin origin = table.origin();
        return new BatchDecoder(columns, stored, origin == null ? null : origin.timeZone(), sink, consumer);
    }

    /** Gives the completed cells to a consumer that decodes them, or not. */
    RowRequest cells(SegmentSource source, RowScan scan, Consumer<Cells> decoder) {
        BitSet wanted = new BitSet();
        List<RowStep> steps = new ArrayList<>();

        for (int i = 0; i < columns.size(); i++) {
            StoredColumn column = stored.get(i);
            if (column.object() != null) {
                if (stored.indexOf(column) == i) {
                    new ObjectStep(
                                    columns.get(i),
                                    column,
                                    lob -> lobStep(lob, source, scan),
                                    storage -> nested.elements(storage, source, scan.moment()))
                            .addTo(steps, wanted);
                }
                continue;
            }
            ColumnDefault absentValue = column.absentValue();
            if (absentValue != null) {
                steps.add(new DefaultStep(column.position(), absentValue));
                wanted.set(Math.max(absentValue.guardPosition(), 0));
            }
            // A column that is asked for twice has one cell, which holds a locator only once.
            LobColumn lob = LobColumn.of(columns.get(i), column, sink);
            if ((column.lob() || lob.sink() != null) && stored.indexOf(column) == i) {
                steps.add(column.lob() ? lobStep(lob, source, scan) : new LongStep(lob));
            }
            wanted.set(column.position());
        }

        return new RowRequest(table.layout().shape(wanted), steps, decrypting(stored, source.blocks(), decoder));
    }

    /** Decrypts a batch's encrypted columns before it is decoded. */
    static Consumer<Cells> decrypting(List<StoredColumn> stored, BlockSource blocks, Consumer<Cells> decoder) {
        Consumer<Cells> all = decoder;
        BitSet done = new BitSet();
        for (StoredColumn column : stored) {
            if (column.key() != null && !done.get(column.position())) {
                done.set(column.position());
                all = new ColumnCipher(column.position(), column.key(), blocks.decryption()).andThen(all);
            }
        }
        return all;
    }

    private RowStep lobStep(LobColumn column, SegmentSource source, RowScan scan) {
        return new LobStep(
                column,
                part -> table.partitions()
                        .get(scan.parts().get(part).partition())
                        .lobs()
                        .get(column.stored().position()),
                lobIndexes,
                source,
                scan.moment().scn(),
                scan.undo());
    }
}
