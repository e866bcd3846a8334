/** The layout of each kind of Oracle block. Nothing here does I/O. */
@NullMarked
package io.github.unrman.block;

import org.jspecify.annotations.NullMarked;
