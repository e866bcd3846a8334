package io.github.unrman.model.batch;

import io.github.unrman.model.Remedy;
import org.jspecify.annotations.Nullable;

/**
 * A value that is malformed, or that its Parquet type cannot hold. Its row is null in the vector.
 *
 * @param reason the cause, and the stored bytes where they help
 * @param remedy what keeps the value, if anything does
 */
public record BadValue(int row, String reason, @Nullable Remedy remedy) {}
