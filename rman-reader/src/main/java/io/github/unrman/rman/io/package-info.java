/** Reads by position, over files and over streams that only run forward. */
@NullMarked
package io.github.unrman.rman.io;

import org.jspecify.annotations.NullMarked;
