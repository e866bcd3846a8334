/** Transactions, and their inserts, updates and deletes of whole rows. */
@NullMarked
package io.github.unrman.testdata.history.heap;

import org.jspecify.annotations.NullMarked;
