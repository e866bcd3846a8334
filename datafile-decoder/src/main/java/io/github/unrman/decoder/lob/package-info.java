/** Puts LOBs together from their locators, into cells or files. */
@NullMarked
package io.github.unrman.decoder.lob;

import org.jspecify.annotations.NullMarked;
