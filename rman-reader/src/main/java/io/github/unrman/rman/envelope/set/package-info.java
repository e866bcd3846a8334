/**
 * All guessing about how pieces make sets. Its results are a {@link io.github.unrman.rman.envelope.set.SetFacts} for each
 * set, and what that set holds of each datafile.
 */
@NullMarked
package io.github.unrman.rman.envelope.set;

import org.jspecify.annotations.NullMarked;
