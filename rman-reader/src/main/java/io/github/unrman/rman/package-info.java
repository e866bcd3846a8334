/** Finds the datafiles of a database among backup pieces, image copies and datafiles. */
@NullMarked
package io.github.unrman.rman;

import org.jspecify.annotations.NullMarked;
