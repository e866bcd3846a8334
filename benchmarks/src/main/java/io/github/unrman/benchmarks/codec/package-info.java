/** The speed of each backup codec on table blocks, and of the peers. */
@NullMarked
package io.github.unrman.benchmarks.codec;

import org.jspecify.annotations.NullMarked;
