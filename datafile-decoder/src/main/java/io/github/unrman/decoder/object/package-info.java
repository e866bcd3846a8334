/** Objects, collections and geometries: a row's cells are gathered into one, whose leaves are then decoded. */
@NullMarked
package io.github.unrman.decoder.object;

import org.jspecify.annotations.NullMarked;
