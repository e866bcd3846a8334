package io.github.unrman.decoder.scan;

import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.object.GeometryDecoder;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.VectorFormat;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns from first stored values what the dictionary does not give: the format of a VECTOR, and the SRID of a geometry. */
public final class VectorFormats {
    private static final long SPLIT_BYTES = 1 << 20;
    private static final int MAX_SPLITS = 64;

    private final SegmentSource source;
    private final ScanPlanner planner;

    public VectorFormats(SegmentSource source, ReadOptions options) {
        this.source = source;
        planner = new ScanPlanner(
                source, new ReadOptions(true, true, options.deleted(), options.charset(), options.threads()));
    }

    /** The same table, with that in the type of each such column that has a value near the table's start. */
    public TableDefinition learn(TableDefinition table) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            boolean unknown = column.type().kind() == OracleType.Kind.VECTOR
                    && column.type().equals(OracleType.vector(null))
                    && column.stored() != null;
            UserType user = column.type().userType();
            if (unknown) {
                columns.add(column.withType(OracleType.vector(
                        first(table, column, ColumnType.Simple.BYTE_ARRAY, VectorFormats::firstFormat))));
            } else if (user != null && user.isGeometry()) {
                Integer srid =
                        first(table, column, GeometryDecoder.withSridAsText(column.type()), GeometryDecoder::firstSrid);
                columns.add(column.withType(OracleType.of(user.withSrid(srid == null ? 0 : srid))));
            } else {
                columns.add(column);
            }
        }
        return new TableDefinition(
                table.name(), columns, table.layout(), table.partitions(), table.origin(), table.obstacle());
    }

    private <T> @Nullable T first(
            TableDefinition table, ColumnDefinition column, ColumnType type, Function<ColumnBatch, @Nullable T> look) {
        List<T> found = new ArrayList<>();
        try {
            TableScan scan = planner.plan(table, List.of(new Column(column.name(), column.type(), type)), null);
            TableReader reader = scan.reader(
                    source, batch -> Stream.ofNullable(look.apply(batch)).forEach(found::add));
            List<Split> splits = source.blocks().splits(scan.ranges(), SPLIT_BYTES);
            for (int i = 0; found.isEmpty() && i < Math.min(splits.size(), MAX_SPLITS); i++) {
                source.blocks().scan(splits.get(i), reader);
                reader.finish();
            }
        } catch (Refusal e) {
            // The format stays unknown. An export will be refused for the same cause, and a description needs no rows.
            e.throwUnless(Refusal.Kind.INPUT);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private static @Nullable VectorFormat firstFormat(ColumnBatch batch) {
        VectorFormat found = null;
        BytesVector images = (BytesVector) batch.vector(0);
        int[] offsets = images.offsets();
        for (int row = 0; found == null && row < batch.rowCount(); row++) {
            found = VectorImage.formatOf(images.data(), offsets[row], offsets[row + 1] - offsets[row]);
        }
        return found;
    }
}
