/** What the backups and the logs tell of one table over time. */
@NullMarked
package io.github.unrman.internal.history;

import org.jspecify.annotations.NullMarked;
