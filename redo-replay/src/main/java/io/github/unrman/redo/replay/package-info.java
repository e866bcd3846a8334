/** Applies changes to one block. */
@NullMarked
package io.github.unrman.redo.replay;

import org.jspecify.annotations.NullMarked;
