/** Turns stored column bytes into vectors, with one tight loop per type. */
@NullMarked
package io.github.unrman.decoder.value;

import org.jspecify.annotations.NullMarked;
