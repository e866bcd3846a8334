/** Builders of single Oracle blocks and row pieces. No I/O. */
@NullMarked
package io.github.unrman.testdata.block;

import org.jspecify.annotations.NullMarked;
