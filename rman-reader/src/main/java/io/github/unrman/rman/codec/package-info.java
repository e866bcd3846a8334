/** Decoders for the compression formats of backup pieces. They know nothing of pieces or Oracle blocks. */
@NullMarked
package io.github.unrman.rman.codec;

import org.jspecify.annotations.NullMarked;
