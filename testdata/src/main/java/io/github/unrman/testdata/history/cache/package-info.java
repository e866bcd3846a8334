/** Blocks with their past versions, and the change vectors that make those. */
@NullMarked
package io.github.unrman.testdata.history.cache;

import org.jspecify.annotations.NullMarked;
