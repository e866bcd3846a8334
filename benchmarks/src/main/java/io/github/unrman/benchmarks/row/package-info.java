/** JMH benchmarks of the way from blocks to cells. */
@NullMarked
package io.github.unrman.benchmarks.row;

import org.jspecify.annotations.NullMarked;
