/** Row changes as undo and redo hold them, and their effect on a data block's bytes. */
@NullMarked
package io.github.unrman.testdata.history.change;

import org.jspecify.annotations.NullMarked;
