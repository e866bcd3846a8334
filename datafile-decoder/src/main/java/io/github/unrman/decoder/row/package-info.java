/** From the pieces in blocks to the cells of whole rows. */
@NullMarked
package io.github.unrman.decoder.row;

import org.jspecify.annotations.NullMarked;
