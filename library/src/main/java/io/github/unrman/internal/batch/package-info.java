/** Exports many tables in shared passes over the blocks, and can carry on after a kill. */
@NullMarked
package io.github.unrman.internal.batch;

import org.jspecify.annotations.NullMarked;
