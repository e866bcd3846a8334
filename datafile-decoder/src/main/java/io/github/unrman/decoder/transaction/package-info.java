/** Whether what a block holds was committed at the moment being read. */
@NullMarked
package io.github.unrman.decoder.transaction;

import org.jspecify.annotations.NullMarked;
