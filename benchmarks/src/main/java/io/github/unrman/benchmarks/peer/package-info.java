/** The programs that unrman is compared with, each run as a process of its own. */
@NullMarked
package io.github.unrman.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
