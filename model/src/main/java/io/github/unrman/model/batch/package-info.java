/** Rows held by column, in reused primitive arrays. */
@NullMarked
package io.github.unrman.model.batch;

import org.jspecify.annotations.NullMarked;
