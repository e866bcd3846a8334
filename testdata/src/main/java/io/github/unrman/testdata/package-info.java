/** Synthetic databases and backups, and access to the reference corpus. */
@NullMarked
package io.github.unrman.testdata;

import org.jspecify.annotations.NullMarked;
