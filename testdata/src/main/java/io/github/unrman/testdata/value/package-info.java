/** Column types, and their values as Oracle's driver encodes them. */
@NullMarked
package io.github.unrman.testdata.value;

import org.jspecify.annotations.NullMarked;
