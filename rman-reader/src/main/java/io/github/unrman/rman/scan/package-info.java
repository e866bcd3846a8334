/** Plans and reads the blocks of the chosen versions. */
@NullMarked
package io.github.unrman.rman.scan;

import org.jspecify.annotations.NullMarked;
