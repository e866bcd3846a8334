/** What happened to a table: its DDL and its largest transactions. */
@NullMarked
package io.github.unrman.redo.history;

import org.jspecify.annotations.NullMarked;
