/** Which blocks a segment claims. */
@NullMarked
package io.github.unrman.decoder.segment;

import org.jspecify.annotations.NullMarked;
