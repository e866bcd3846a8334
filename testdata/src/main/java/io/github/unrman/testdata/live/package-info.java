/** A stand-in for a running Oracle: H2 in memory, behind the interfaces and values of Oracle's driver. */
@NullMarked
package io.github.unrman.testdata.live;

import org.jspecify.annotations.NullMarked;
