package io.github.unrman.decoder.segment;

import java.io.Serializable;

/** Where a segment's header is, and the id that all its blocks carry. */
public record SegmentRef(Tablespace tablespace, int headerRdba, int dataObjectId) implements Serializable {}
