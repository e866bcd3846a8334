/** Joins pieces into sets, lanes into versions of datafiles, and versions into chains. */
@NullMarked
package io.github.unrman.rman.version;

import org.jspecify.annotations.NullMarked;
