/** Writes tables into Oracle or PostgreSQL, so that they change wholly or not at all. */
@NullMarked
package io.github.unrman.live.load;

import org.jspecify.annotations.NullMarked;
