/** Reads the members of tar and zip files in place. */
@NullMarked
package io.github.unrman.rman.archive;

import org.jspecify.annotations.NullMarked;
