/** The index of the changes in some logs. */
@NullMarked
package io.github.unrman.redo.index;

import org.jspecify.annotations.NullMarked;
