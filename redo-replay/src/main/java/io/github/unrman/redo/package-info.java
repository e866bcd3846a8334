/** Recovery: a backup's blocks as of a later SCN, from its archived logs. */
@NullMarked
package io.github.unrman.redo;

import org.jspecify.annotations.NullMarked;
