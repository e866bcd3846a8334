/** Takes tables from a snapshot into a running database. */
@NullMarked
package io.github.unrman.internal.load;

import org.jspecify.annotations.NullMarked;
