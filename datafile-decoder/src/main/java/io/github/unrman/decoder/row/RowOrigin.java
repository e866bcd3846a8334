package io.github.unrman.decoder.row;

/**
 * The block being walked.
 *
 * @param segment its segment's place in the scan
 */
public record RowOrigin(SettledBlock block, int rdba, int segment, int dataObjectId, PieceFinder finder) {}
