/** Values as text, and the formats that are made of it. */
@NullMarked
package io.github.unrman.internal.text;

import org.jspecify.annotations.NullMarked;
