package io.github.unrman.testdata.storage;

/** What every file header of a database says about it. */
public record DatabaseIdentity(String name, long dbid, int compatible, Moment resetlogs) {}
