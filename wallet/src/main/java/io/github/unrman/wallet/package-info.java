/** Oracle's wallet files. */
@NullMarked
package io.github.unrman.wallet;

import org.jspecify.annotations.NullMarked;
