/** Tries the reader's assumptions on a database, for a report of structure only. */
@NullMarked
package io.github.unrman.decoder.probe;

import org.jspecify.annotations.NullMarked;
