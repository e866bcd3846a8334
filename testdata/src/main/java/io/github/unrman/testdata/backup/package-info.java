/** Turns datafiles into backup sets. All that is unknown of Oracle's envelope is drawn from a seed. */
@NullMarked
package io.github.unrman.testdata.backup;

import org.jspecify.annotations.NullMarked;
