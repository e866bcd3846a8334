/** JMH benchmarks of Parquet encoding. */
@NullMarked
package io.github.unrman.benchmarks.parquet;

import org.jspecify.annotations.NullMarked;
