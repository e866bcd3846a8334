/** An external sort of fixed-size entries. */
@NullMarked
package io.github.unrman.decoder.redo.sort;

import org.jspecify.annotations.NullMarked;
