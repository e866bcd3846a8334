/** The ways out: sinks, which take a table's rows, the formats that they write, and destinations, which take files. */
@NullMarked
package io.github.unrman.internal.output;

import org.jspecify.annotations.NullMarked;
