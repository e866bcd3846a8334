/** Guesses column types from stored values, for segments that have no dictionary. */
@NullMarked
package io.github.unrman.decoder.guess;

import org.jspecify.annotations.NullMarked;
