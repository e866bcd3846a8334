package io.github.unrman.live;

import io.github.unrman.model.RowId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows from one ROWID up to, but not including, another. Extents only suggest where to cut: the first and last
 * ranges are open, so no row is missed though the extents have changed since the SCN.
 *
 * @param bytes about how much storage it covers
 */
public record RowRange(@Nullable String from, @Nullable String until, long bytes) {
    public static final RowRange ALL = new RowRange(null, null, 0);

    private static final String EXTENTS = """
            SELECT o.data_object_id, e.relative_fno, e.block_id, e.blocks, e.bytes
            FROM dba_extents e JOIN dba_objects o
              ON o.owner = e.owner AND o.object_name = e.segment_name AND o.object_type = e.segment_type
              AND (o.subobject_name = e.partition_name OR (o.subobject_name IS NULL AND e.partition_name IS NULL))
            WHERE e.owner = ? AND e.segment_name = ? AND e.segment_type LIKE 'TABLE%'""";

    /** A bigfile's number is 1024, which leaves all 32 bits of an address to the block. */
    private static final int FILES = 1024;

    private static final int BLOCK_BITS = 22;

    private record Extent(long object, long address, long blocks, long blockBytes) {}

    static List<RowRange> of(QuerySession session, ServerTable table, long splitBytes) {
        List<Extent> extents = session.listIfPermitted(EXTENTS, RowRange::extent, table.owner(), table.name());
        if (extents == null) {
            return List.of(ALL);
        }
        extents.sort(Comparator.comparingLong(Extent::object).thenComparingLong(Extent::address));
        List<RowRange> ranges = new ArrayList<>();
        String from = null;
        long bytes = 0;
        for (Extent extent : extents) {
            for (long block = 0; block < extent.blocks(); ) {
                if (bytes >= splitBytes) {
                    String cut = RowId.text((int) extent.object(), RowId.address((int) (extent.address() + block), 0));
                    ranges.add(new RowRange(from, cut, bytes));
                    from = cut;
                    bytes = 0;
                }
                long taken = Math.min(extent.blocks() - block, Math.max(1, (splitBytes - bytes) / extent.blockBytes()));
                block += taken;
                bytes += taken * extent.blockBytes();
            }
        }
        ranges.add(new RowRange(from, null, bytes));
        return ranges;
    }

    List<String> conditions() {
        List<String> conditions = new ArrayList<>();
        if (from != null) {
            conditions.add("ROWID >= CHARTOROWID('" + from + "')");
        }
        if (until != null) {
            conditions.add("ROWID < CHARTOROWID('" + until + "')");
        }
        return conditions;
    }

    private static Extent extent(ResultSet row) throws SQLException {
        long address = ((row.getLong(2) % FILES) << BLOCK_BITS) + row.getLong(3);
        return new Extent(row.getLong(1), address, row.getLong(4), row.getLong(5) / row.getLong(4));
    }
}
