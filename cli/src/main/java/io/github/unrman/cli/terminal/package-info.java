/** What the user sees: safe text, grids and progress. */
@NullMarked
package io.github.unrman.cli.terminal;

import org.jspecify.annotations.NullMarked;
