package io.github.unrman.testdata.history;

import org.jspecify.annotations.Nullable;

/**
 * A session that takes turns with the others.
 *
 * @param locked the table that it keeps to itself
 * @param turn what it does each time, until it ends
 */
record Job(Session session, @Nullable LiveTable locked, Runnable turn, Runnable end) {}
