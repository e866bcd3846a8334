/** Turns Oracle's binary XML into text. The layout is in docs/internals/binary-xml.md. */
@NullMarked
package io.github.unrman.decoder.xml;

import org.jspecify.annotations.NullMarked;
