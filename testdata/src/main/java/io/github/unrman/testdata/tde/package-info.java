/** Encrypts as Transparent Data Encryption may, and writes wallets through Oracle's own library. */
@NullMarked
package io.github.unrman.testdata.tde;

import org.jspecify.annotations.NullMarked;
