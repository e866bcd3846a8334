/** Encodes column batches as Parquet row groups, and joins those into a file. */
@NullMarked
package io.github.unrman.parquet;

import org.jspecify.annotations.NullMarked;
