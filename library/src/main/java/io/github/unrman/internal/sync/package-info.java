/** Keeps the tables of a lake equal to those of a snapshot. */
@NullMarked
package io.github.unrman.internal.sync;

import org.jspecify.annotations.NullMarked;
