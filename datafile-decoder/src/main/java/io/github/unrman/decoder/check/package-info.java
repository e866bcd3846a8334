/** Tells whether exports would fail for missing or damaged input, by reading as they do. */
@NullMarked
package io.github.unrman.decoder.check;

import org.jspecify.annotations.NullMarked;
