package io.github.unrman.model.batch;

/**
 * A value that is malformed, or that its Parquet type cannot hold. Its row is null in the vector.
 *
 * @param reason the cause, the stored bytes where they help, and the option that gets past it if there is one
 */
public record BadValue(int row, String reason) {}
