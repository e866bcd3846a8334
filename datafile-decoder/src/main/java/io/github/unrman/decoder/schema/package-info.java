/** What is known of a table before its rows are read. */
@NullMarked
package io.github.unrman.decoder.schema;

import org.jspecify.annotations.NullMarked;
