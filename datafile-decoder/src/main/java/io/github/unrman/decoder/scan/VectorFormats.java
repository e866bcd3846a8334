package io.github.unrman.decoder.scan;

import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.VectorFormat;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns the element format of VECTOR columns, which the dictionary does not give, from their first stored values. */
public final class VectorFormats {
    private static final long SPLIT_BYTES = 1 << 20;
    private static final int MAX_SPLITS = 64;

    private final SegmentSource source;
    private final ScanPlanner planner;
    private @Nullable VectorFormat found;

    public VectorFormats(SegmentSource source, ReadOptions options) {
        this.source = source;
        planner = new ScanPlanner(
                source, new ReadOptions(true, true, options.deleted(), options.charset(), options.threads()));
    }

    /** The same table, with the format in the type of each VECTOR column that has a value near the table's start. */
    public TableDefinition learn(TableDefinition table) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            boolean unknown = column.type().kind() == OracleType.Kind.VECTOR
                    && column.type().equals(OracleType.vector(null))
                    && column.stored() != null;
            columns.add(unknown ? column.withType(OracleType.vector(firstFormat(table, column))) : column);
        }
        return new TableDefinition(
                table.name(), columns, table.layout(), table.partitions(), table.origin(), table.obstacle());
    }

    private @Nullable VectorFormat firstFormat(TableDefinition table, ColumnDefinition column) {
        found = null;
        try {
            TableScan scan = planner.plan(
                    table, List.of(new Column(column.name(), column.type(), ColumnType.Simple.BYTE_ARRAY)), null);
            TableReader reader = scan.reader(source, this::look);
            List<Split> splits = source.blocks().splits(scan.ranges(), SPLIT_BYTES);
            for (int i = 0; found == null && i < Math.min(splits.size(), MAX_SPLITS); i++) {
                source.blocks().scan(splits.get(i), reader);
                reader.finish();
            }
        } catch (Refusal e) {
            // The format stays unknown. An export will be refused for the same cause, and a description needs no rows.
            e.throwUnless(Refusal.Kind.INPUT);
        }
        return found;
    }

    private void look(ColumnBatch batch) {
        BytesVector images = (BytesVector) batch.vector(0);
        int[] offsets = images.offsets();
        for (int row = 0; found == null && row < batch.rowCount(); row++) {
            found = VectorImage.formatOf(images.data(), offsets[row], offsets[row + 1] - offsets[row]);
        }
    }
}
