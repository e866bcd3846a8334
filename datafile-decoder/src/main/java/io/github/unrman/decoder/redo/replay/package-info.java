/** Applies changes to one block. */
@NullMarked
package io.github.unrman.decoder.redo.replay;

import org.jspecify.annotations.NullMarked;
