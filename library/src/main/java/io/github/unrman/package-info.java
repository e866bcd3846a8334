/**
 * The public API. Start at {@link io.github.unrman.OracleBackup}.
 *
 * @serial exclude
 */
@NullMarked
package io.github.unrman;

import org.jspecify.annotations.NullMarked;
