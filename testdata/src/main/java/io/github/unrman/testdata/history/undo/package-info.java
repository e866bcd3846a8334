/** Undo segments: transaction tables, undo blocks and records. */
@NullMarked
package io.github.unrman.testdata.history.undo;

import org.jspecify.annotations.NullMarked;
