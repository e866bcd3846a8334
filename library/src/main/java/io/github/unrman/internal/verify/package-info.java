/** Checks a whole backup, or restores one datafile, so that no export of what passed fails for want of input. */
@NullMarked
package io.github.unrman.internal.verify;

import org.jspecify.annotations.NullMarked;
