/** Reads a running Oracle database over JDBC, into the column batches that its backup would give. */
@NullMarked
package io.github.unrman.live;

import org.jspecify.annotations.NullMarked;
