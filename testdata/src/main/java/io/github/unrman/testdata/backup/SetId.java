package io.github.unrman.testdata.backup;

/** What the pieces of one set share. The stamp is a header time. */
record SetId(Origin origin, String tag, int stamp, int count) {}
