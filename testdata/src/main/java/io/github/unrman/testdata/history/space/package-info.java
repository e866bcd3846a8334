/** Extents, bitmaps and high-water marks of growing segments. */
@NullMarked
package io.github.unrman.testdata.history.space;

import org.jspecify.annotations.NullMarked;
