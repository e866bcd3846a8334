/** Parses Oracle's names, types and column lists. */
@NullMarked
package io.github.unrman.decoder.ddl;

import org.jspecify.annotations.NullMarked;
