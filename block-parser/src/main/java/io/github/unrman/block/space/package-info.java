/** Blocks that say which other blocks are in use, and by what. */
@NullMarked
package io.github.unrman.block.space;

import org.jspecify.annotations.NullMarked;
