/** Basic and OLTP table compression. */
@NullMarked
package io.github.unrman.decoder.compression;

import org.jspecify.annotations.NullMarked;
