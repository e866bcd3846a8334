/** Stand-ins for lost file headers and a lost dictionary. */
@NullMarked
package io.github.unrman.decoder.salvage;

import org.jspecify.annotations.NullMarked;
