/** Output formats, and the export that feeds them. */
@NullMarked
package io.github.unrman.internal.output;

import org.jspecify.annotations.NullMarked;
