/** The report of {@code unrman probe}, to which every layer adds what it found. */
@NullMarked
package io.github.unrman.model.probe;

import org.jspecify.annotations.NullMarked;
