/** A table's committed changes as rows, from the archived logs. */
@NullMarked
package io.github.unrman.internal.changes;

import org.jspecify.annotations.NullMarked;
