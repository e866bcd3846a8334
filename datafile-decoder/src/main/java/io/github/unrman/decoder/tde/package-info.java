/** Transparent Data Encryption, under master keys that the data's owner gives. */
@NullMarked
package io.github.unrman.decoder.tde;

import org.jspecify.annotations.NullMarked;
