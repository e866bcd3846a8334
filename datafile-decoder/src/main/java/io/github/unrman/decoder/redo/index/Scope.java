package io.github.unrman.decoder.redo.index;

import java.util.BitSet;

/**
 * What the first pass over the logs files besides transactions, space and the making of blocks.
 *
 * @param wholeFiles the datafiles of which it files every change
 * @param undoUntil it files the undo of the transactions that began by this SCN
 * @param splitUndo whether it also files the parts of every undo record that did not fit one block
 */
public record Scope(BitSet wholeFiles, long undoUntil, boolean splitUndo) {}
