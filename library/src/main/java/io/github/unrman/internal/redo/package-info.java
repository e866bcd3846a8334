/** Archived logs: recovery to a moment, and a table's changes as rows. */
@NullMarked
package io.github.unrman.internal.redo;

import org.jspecify.annotations.NullMarked;
