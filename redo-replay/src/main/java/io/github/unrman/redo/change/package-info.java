/** A table's committed row changes, from the logs. */
@NullMarked
package io.github.unrman.redo.change;

import org.jspecify.annotations.NullMarked;
