package io.github.unrman;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A table in a listing.
 *
 * @param fullName the name as it is typed, with its container and any quotes that it needs
 * @param container the PDB, or empty in a database without containers
 * @param droppedAt when it went into the recycle bin, if it did. Its name is then the original one, and so is its full name unless another table has that too
 * @param storage how its rows are kept, such as {@code heap}
 * @param partitions how many partitions or subpartitions hold its rows, or 0
 * @param bytes the space allocated to it
 * @param estimatedRows the count in the optimizer's statistics, if they were gathered
 * @param refusal why it cannot be exported whole, if so
 */
public record TableInfo(
        String fullName,
        String container,
        String owner,
        String name,
        long objectId,
        @Nullable LocalDateTime droppedAt,
        String storage,
        int partitions,
        long bytes,
        @Nullable Long estimatedRows,
        @Nullable String refusal) {}
