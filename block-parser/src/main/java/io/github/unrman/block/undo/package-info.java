/** Transaction tables, undo records, and the row changes that undo and redo share. */
@NullMarked
package io.github.unrman.block.undo;

import org.jspecify.annotations.NullMarked;
