/** Describes a synthetic database and writes it, dictionary and all. Start at {@code Database}. */
@NullMarked
package io.github.unrman.testdata.database;

import org.jspecify.annotations.NullMarked;
