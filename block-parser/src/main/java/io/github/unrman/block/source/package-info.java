/** Where blocks come from, whatever kind of file holds them. */
@NullMarked
package io.github.unrman.block.source;

import org.jspecify.annotations.NullMarked;
