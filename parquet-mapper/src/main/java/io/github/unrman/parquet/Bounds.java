package io.github.unrman.parquet;

import org.apache.parquet.format.Statistics;

/** The least and greatest of some values, in the order that Parquet gives their type. */
interface Bounds {
    /** The bounds of both sets of values, which are of one type. */
    Bounds union(Bounds other);

    /** Sets the minimum and maximum, unless no reader could rely on them. */
    void describe(Statistics statistics);

    static void setExact(Statistics statistics, byte[] min, byte[] max) {
        statistics
                .setMin_value(min)
                .setMax_value(max)
                .setIs_min_value_exact(true)
                .setIs_max_value_exact(true);
    }
}
