package io.github.unrman.decoder.schema;

import org.jspecify.annotations.Nullable;

/**
 * One line of a list of tables.
 *
 * @param partitions how many partitions or subpartitions hold its rows, or 0 if it is not partitioned
 * @param bytes the space allocated to it; for a clustered table, to the whole cluster
 * @param rowEstimate the row count in the optimizer's statistics
 * @param refusal why the whole table cannot be exported
 */
public record TableSummary(
        TableName name,
        Storage storage,
        int partitions,
        long bytes,
        @Nullable Long rowEstimate,
        @Nullable String refusal) {}
