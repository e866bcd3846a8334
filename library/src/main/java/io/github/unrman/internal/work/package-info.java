/** Work on several threads, with results in a fixed order. */
@NullMarked
package io.github.unrman.internal.work;

import org.jspecify.annotations.NullMarked;
