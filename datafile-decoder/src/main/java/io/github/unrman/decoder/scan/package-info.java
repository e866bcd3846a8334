/** Reads all rows of some segments, and proves that none is missing. */
@NullMarked
package io.github.unrman.decoder.scan;

import org.jspecify.annotations.NullMarked;
