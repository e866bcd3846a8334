package io.github.unrman.internal.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The footer key by which readers of GeoParquet 1.1 take WKB columns as geometry. */
public final class GeoMetadata {
    static final String KEY = "geo";

    /** WGS 84 with the longitude first, as EPSG and Oracle number it. That is what GeoParquet takes if no system is named. */
    private static final Set<Integer> WGS_84 = Set.of(4326, 8307);

    private GeoMetadata() {}

    /** Null if no column is a geometry. Any other system is declared as unknown, since it would have to be spelled out. */
    static @Nullable String of(List<Column> columns) {
        StringJoiner described = new StringJoiner(",");
        String primary = null;
        for (Column column : columns) {
            if (column.type() instanceof ColumnType.Geometry geometry) {
                String name = quoted(column.name());
                primary = primary == null ? name : primary;
                described.add(name + ":{\"encoding\":\"WKB\",\"geometry_types\":[]"
                        + (WGS_84.contains(geometry.srid()) ? "" : ",\"crs\":null")
                        + (geometry.srid() == 0 ? "" : ",\"oracle_srid\":" + geometry.srid()) + "}");
            }
        }
        return primary == null
                ? null
                : "{\"version\":\"1.1.0\",\"primary_column\":" + primary + ",\"columns\":{" + described + "}}";
    }

    /** A JSON object of each geometry column's SRID, or 0 for none, for a place that has no GeoParquet key. */
    public static String srids(List<Column> columns) {
        StringJoiner srids = new StringJoiner(",", "{", "}");
        for (Column column : columns) {
            if (column.type() instanceof ColumnType.Geometry geometry) {
                srids.add(quoted(column.name()) + ":" + geometry.srid());
            }
        }
        return srids.toString();
    }

    private static String quoted(String name) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + '"';
    }
}
