/** The net difference of a table between two snapshots. */
@NullMarked
package io.github.unrman.internal.diff;

import org.jspecify.annotations.NullMarked;
