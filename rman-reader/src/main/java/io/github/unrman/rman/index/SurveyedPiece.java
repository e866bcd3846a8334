package io.github.unrman.rman.index;

/**
 * What is known of a piece that is not read through.
 *
 * @param index its file headers, and of each lane only the blocks that the survey met
 */
public record SurveyedPiece(PieceIndex index, PieceMap map) {}
