package io.github.unrman.s3;

/** One version of an object, which its entity tag stands for. */
record StoredObject(Location location, long size, String tag) {}
