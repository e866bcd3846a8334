/** A database at one SCN, as stored or as recovered, and the choice of that SCN. */
@NullMarked
package io.github.unrman.internal.snapshot;

import org.jspecify.annotations.NullMarked;
