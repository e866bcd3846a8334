/** Chooses the backups of each datafile, and checks that they are the newest and whole. It guesses no layout. */
@NullMarked
package io.github.unrman.rman.version;

import org.jspecify.annotations.NullMarked;
