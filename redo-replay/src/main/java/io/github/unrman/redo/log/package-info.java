/** Archived logs: their order, their gaps and their records. */
@NullMarked
package io.github.unrman.redo.log;

import org.jspecify.annotations.NullMarked;
