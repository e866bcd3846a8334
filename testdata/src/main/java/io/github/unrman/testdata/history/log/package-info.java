/** Archived log files. */
@NullMarked
package io.github.unrman.testdata.history.log;

import org.jspecify.annotations.NullMarked;
