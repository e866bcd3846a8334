/** Blocks of table, cluster and index data, and the row pieces in them. */
@NullMarked
package io.github.unrman.block.data;

import org.jspecify.annotations.NullMarked;
