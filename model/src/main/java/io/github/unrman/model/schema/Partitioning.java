package io.github.unrman.model.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table or index is cut into partitions.
 *
 * @param parts in order, without those that an interval made, since Oracle makes them again
 * @param template the subpartitions that a new partition gets
 */
public record Partitioning(Level partitions, @Nullable Level subpartitions, List<Part> parts, List<Part> template) {
    /** How a row's partition is chosen. */
    public enum Method {
        RANGE,
        HASH,
        SYSTEM,
        LIST,
        REFERENCE
    }

    /**
     * The rule for partitions, or for subpartitions.
     *
     * @param interval the expression by which a range grows
     * @param automatic whether each new value of a list gets a partition
     * @param defaultCount how many hash subpartitions a new partition gets, or 0
     */
    public record Level(
            Method method, List<String> columns, @Nullable String interval, boolean automatic, int defaultCount) {}

    /** A partition or subpartition. Its bound is the upper one of a range, or the values of a list. */
    public record Part(String name, @Nullable String bound, List<Part> subpartitions) {}
}
