/** Finds segments where there is no dictionary. */
@NullMarked
package io.github.unrman.decoder.survey;

import org.jspecify.annotations.NullMarked;
