/** Reads a capture: backups, and SQL's own answers for their tables. docs/internals/capture.md has the format. */
@NullMarked
package io.github.unrman.testdata.capture;

import org.jspecify.annotations.NullMarked;
