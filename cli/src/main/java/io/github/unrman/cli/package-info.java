/** The command line: one class for each command and for each group of options. */
@NullMarked
package io.github.unrman.cli;

import org.jspecify.annotations.NullMarked;
