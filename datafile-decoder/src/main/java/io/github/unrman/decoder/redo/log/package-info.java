/** Archived logs: their order, their gaps and their records. */
@NullMarked
package io.github.unrman.decoder.redo.log;

import org.jspecify.annotations.NullMarked;
