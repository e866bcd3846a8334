/** Evaluates a WHERE on column batches, by Oracle's rules. */
@NullMarked
package io.github.unrman.internal.filter;

import org.jspecify.annotations.NullMarked;
