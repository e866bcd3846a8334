/** Real servers on loopback, and a proxy that disturbs the way to them. */
@NullMarked
package io.github.unrman.testdata.server;

import org.jspecify.annotations.NullMarked;
