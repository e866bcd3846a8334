/** Times whole runs of unrman against its peers and against itself. */
@NullMarked
package io.github.unrman.benchmarks.run;

import org.jspecify.annotations.NullMarked;
