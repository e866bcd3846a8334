/** Lays blocks out in datafiles: tablespaces, extents, segments and the rows in them. */
@NullMarked
package io.github.unrman.testdata.storage;

import org.jspecify.annotations.NullMarked;
