/** Plans for a table's rows, the stages that the rows pass, and the runner that takes them into sinks. */
@NullMarked
package io.github.unrman.internal.scan;

import org.jspecify.annotations.NullMarked;
