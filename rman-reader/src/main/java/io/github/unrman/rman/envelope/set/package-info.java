/**
 * All guessing about how pieces make sets. Its result is one {@link io.github.unrman.rman.envelope.set.SetFacts} for each
 * set.
 */
@NullMarked
package io.github.unrman.rman.envelope.set;

import org.jspecify.annotations.NullMarked;
