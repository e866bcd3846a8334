/** Rows in splits, and the stages that they pass on their way out. */
@NullMarked
package io.github.unrman.internal.scan;

import org.jspecify.annotations.NullMarked;
