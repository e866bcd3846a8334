package io.github.unrman.testdata.history.log;

import java.nio.file.Path;

/** A log file, which holds its thread's records from {@code firstScn} to just before {@code nextScn}. */
public record ArchivedLog(Path path, int thread, int sequence, long firstScn, long nextScn) {}
