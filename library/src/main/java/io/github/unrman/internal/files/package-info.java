/** Local files: finding and reading sources, and writing outputs whole or not at all. */
@NullMarked
package io.github.unrman.internal.files;

import org.jspecify.annotations.NullMarked;
