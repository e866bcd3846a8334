/** A table's files in Hive-style folders, by the value of a column. */
@NullMarked
package io.github.unrman.internal.partition;

import org.jspecify.annotations.NullMarked;
