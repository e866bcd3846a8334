package io.github.unrman.block.space;

/** Consecutive blocks that a segment owns. */
public record Extent(int rdba, long blocks) {}
