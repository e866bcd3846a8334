/** Measures the decoding of each type. */
@NullMarked
package io.github.unrman.benchmarks.value;

import org.jspecify.annotations.NullMarked;
