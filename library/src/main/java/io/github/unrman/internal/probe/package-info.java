/** Takes a backup through every layer for a report, and carries on past failures. */
@NullMarked
package io.github.unrman.internal.probe;

import org.jspecify.annotations.NullMarked;
