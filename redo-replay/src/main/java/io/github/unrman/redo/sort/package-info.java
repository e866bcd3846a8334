/** An external sort of fixed-size entries. */
@NullMarked
package io.github.unrman.redo.sort;

import org.jspecify.annotations.NullMarked;
