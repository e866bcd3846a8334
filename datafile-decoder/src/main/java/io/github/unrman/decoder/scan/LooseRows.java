package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.lob.LobIndexes;
import io.github.unrman.decoder.lob.LobStep;
import io.github.unrman.decoder.object.ObjectStep;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.StoredSegments;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.RowId;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes rows that are in no block, such as those that redo tells of. Each may come with an older version of itself. */
public final class LooseRows {

    /** For the row and for its older version. */
    private final List<List<RowStep>> steps = List.of(new ArrayList<>(), new ArrayList<>());

    private final int width;
    private final List<StoredColumn> stored = new ArrayList<>();
    private final int columnCount;
    private final Cells cells;
    private final Consumer<Cells> decoder;

    /** Batches have the columns given, and {@code withOlder} the same again for the older versions. */
    public LooseRows(
            TableDefinition table,
            BlockSource blocks,
            List<Column> columns,
            boolean withOlder,
            Consumer<ColumnBatch> consumer) {
        width = table.layout().width();
        columnCount = columns.size();
        List<Column> all = new ArrayList<>();
        for (int shift = 0; shift <= (withOlder ? width : 0); shift += Math.max(1, width)) {
            all.addAll(columns);
            for (StoredColumn column : ColumnPlan.of(table, columns, null).stored()) {
                StoredColumn shifted = column.shifted(shift);
                Column own = all.get(stored.size());
                int places = shift;
                Function<LobColumn, RowStep> inRow = lob -> inRow(lob, table, places, blocks);
                if (column.object() != null) {
                    new ObjectStep(own, shifted, inRow, storage -> {
                                throw nestedTable(own.name());
                            })
                            .addTo(steps.get(shift == 0 ? 0 : 1), new BitSet());
                } else if (column.lob() && !stored.contains(shifted)) {
                    steps.get(shift == 0 ? 0 : 1).add(inRow.apply(LobColumn.of(own, shifted, null)));
                }

                stored.add(shifted);
            }
        }
        BitSet wanted = new BitSet();
        wanted.set(0, withOlder ? 2 * width : width);
        cells = new Cells(wanted);
        DefinitionOrigin origin = table.origin();
        decoder = ColumnPlan.decrypting(
                stored,
                blocks,
                new BatchDecoder(all, stored, origin == null ? null : origin.timeZone(), null, consumer));
    }

    /** Adds a row by its stored values. A version that is null has no values, not even defaults. */
    public void add(
            int dataObjectId,
            long address,
            @Nullable List<@Nullable Block> row,
            @Nullable List<@Nullable Block> older) {
        cells.beginRow(dataObjectId, address, 0);
        if (row != null) {
            set(row, 0);
        }
        if (older != null && stored.size() > columnCount) {
            set(older, 1);
        }
        cells.endRow();
        if (cells.isFull()) {
            flush();
        }
    }

    public void flush() {
        if (cells.rows() > 0) {
            decoder.accept(cells);
        }
        cells.clear();
    }

    private static Refusal nestedTable(String column) {
        return Refusal.of(
                Reason.UNSUPPORTED,
                "column " + column
                        + ": the changes of a nested table are those of its storage table, which can be asked for by name",
                Remedy.use(Setting.EXCLUDE, column, "for those of the other columns"));
    }

    private RowStep inRow(LobColumn lob, TableDefinition table, int shift, BlockSource blocks) {
        int position = lob.stored().position();
        LobStorage storage = table.partitions().stream()
                .map(partition -> partition.lobs().get(position - shift))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        LobStep step = new LobStep(lob, part -> storage, new LobIndexes(), new StoredSegments(blocks), 0, null);
        return (row, segment) -> {
            requireInRow(lob.column().name(), row.column(position)[row.rows()]);
            step.complete(row, segment);
        };
    }

    private void requireInRow(String column, long span) {
        if (Span.length(span) > 0
                && !LobLocator.of(cells.data(), Span.offset(span), Span.length(span))
                        .isInRow()) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "column " + column + " of row "
                            + RowId.text(cells.dataObjectIds()[cells.rows()], cells.addresses()[cells.rows()])
                            + ": the changes of a LOB that is too long for its row cannot be read",
                    Remedy.use(Setting.EXCLUDE, column, "for those of the other columns"));
        }
    }

    private void set(List<@Nullable Block> values, int version) {
        if (values.size() > width) {
            throw RowShape.tooWide(values.size(), width);
        }
        int shift = version * width;
        for (int position = 0; position < values.size(); position++) {
            Block value = values.get(position);
            if (value != null) {
                cells.set(
                        shift + position,
                        Span.of(cells.append(value.data(), value.offset(), value.size()), value.size()));
            }
        }
        steps.get(version).forEach(step -> step.complete(cells, 0));
        for (StoredColumn column : stored.subList(version * columnCount, (version + 1) * columnCount)) {
            ColumnDefault absent = column.absentValue();
            if (absent != null) {
                int guard = absent.guardPosition() < 0 ? -1 : absent.guardPosition() + shift;
                new DefaultStep(column.position(), new ColumnDefault(absent.value(), guard, absent.guardBit()))
                        .complete(cells, 0);
            }
        }
    }
}
