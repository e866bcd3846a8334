/** The public API. Start at {@link io.github.unrman.OracleBackup}. */
@NullMarked
package io.github.unrman;

import org.jspecify.annotations.NullMarked;
