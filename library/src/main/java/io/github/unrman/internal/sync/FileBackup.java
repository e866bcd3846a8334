package io.github.unrman.internal.sync;

/** One night's backup of a datafile: its checkpoint, and that of the level 0 or full backup beneath it. */
record FileBackup(int file, long checkpoint, long base) {}
