/** Oracle's data dictionary, read from bootstrap$ up. */
@NullMarked
package io.github.unrman.decoder.dictionary;

import org.jspecify.annotations.NullMarked;
