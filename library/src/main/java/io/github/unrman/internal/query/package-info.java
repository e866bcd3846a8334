/** Reads the SELECT statements that unrman takes. */
@NullMarked
package io.github.unrman.internal.query;

import org.jspecify.annotations.NullMarked;
