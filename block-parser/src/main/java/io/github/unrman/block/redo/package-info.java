/** The layout of archived logs, their records and their changes. */
@NullMarked
package io.github.unrman.block.redo;

import org.jspecify.annotations.NullMarked;
