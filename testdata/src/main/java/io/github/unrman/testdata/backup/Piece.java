package io.github.unrman.testdata.backup;

import java.nio.file.Path;
import java.util.List;

/**
 * A written piece or image copy.
 *
 * @param set its set's place in the backup, from 1
 * @param number its place in the set, from 1
 * @param copy from 1
 * @param datafiles the absolute numbers of the datafiles that have blocks in it
 */
public record Piece(Path path, int set, int number, int copy, List<Integer> datafiles) {}
