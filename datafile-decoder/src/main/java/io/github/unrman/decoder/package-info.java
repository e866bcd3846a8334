/** Turns the blocks of a database into its tables, and tables into column batches. */
@NullMarked
package io.github.unrman.decoder;

import org.jspecify.annotations.NullMarked;
