/** The one pass over a piece that finds where its blocks are. */
@NullMarked
package io.github.unrman.rman.index;

import org.jspecify.annotations.NullMarked;
