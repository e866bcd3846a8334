/** The one value that all options travel in. */
@NullMarked
package io.github.unrman.internal.options;

import org.jspecify.annotations.NullMarked;
