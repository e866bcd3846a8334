package io.github.unrman.redo.index;

import java.util.BitSet;

/**
 * What to file of the changes to data and undo.
 *
 * @param wholeFiles the datafiles of which the first pass files every change
 * @param undoUntil the undo of transactions that began after this SCN may be left out
 * @param splitUndo whether the parts of an undo record that did not fit one block are kept all the same, rather than
 *     the undo of indexes
 */
public record IndexScope(BitSet wholeFiles, long undoUntil, boolean splitUndo) {}
