/** Encoders for the codecs of compressed pieces, and for the wrappers that sites store pieces in. */
@NullMarked
package io.github.unrman.testdata.backup.codec;

import org.jspecify.annotations.NullMarked;
