/** All guessing about what surrounds the blocks of a backup piece. A guess counts only once blocks prove it. */
@NullMarked
package io.github.unrman.rman.envelope;

import org.jspecify.annotations.NullMarked;
