/** Seeded histories of a running database: its backups, its archived logs, and the right answers. */
@NullMarked
package io.github.unrman.testdata.history;

import org.jspecify.annotations.NullMarked;
