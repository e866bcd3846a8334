/** From the names that users type to tables, containers and columns. */
@NullMarked
package io.github.unrman.internal.names;

import org.jspecify.annotations.NullMarked;
